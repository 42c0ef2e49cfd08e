// Runs firmware on a simulated ATmega2560, as the board of a `serial:cmd=…` player.
//
// Its arguments are the firmware's .elf file and, if the board has one, the bootloader's .hex file.
// Starting it is what opening the port is to a real board: the chip runs from reset.
//
// Each line of input is `COUNT MICROSECONDS HEX`: it sends those bytes to USART0, and runs until COUNT
// bytes other than CR and LF have come back or that time has passed. It answers with a line
// `MICROSECONDS RAM HEX`: the time taken, the most bytes of RAM ever in use, and the bytes.
// Time is counted in cycles, from the first byte sent until the last has left the wire.

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_hex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CYCLES_PER_MICROSECOND = 16, CYCLES_PER_BYTE = 1389, MOST_BYTES = 1024, PAINT = 0xc5 };

static unsigned char reply[MOST_BYTES];
static unsigned replied;

static void on_byte(struct avr_irq_t *irq, uint32_t byte, void *context) {
    (void)irq, (void)context;
    if (byte != '\r' && byte != '\n' && replied < MOST_BYTES) reply[replied++] = byte;
}

// Standard output is for the answers alone.
static void on_message(avr_t *chip, const int level, const char *format, va_list arguments) {
    (void)chip;
    if (level == LOG_ERROR) vfprintf(stderr, format, arguments);
}

// All of RAM but the paint that is left between the statics and the stack.
static unsigned ram_used(const avr_t *chip, unsigned statics) {
    unsigned start = chip->ioend + 1, untouched = 0;
    while (start + statics + untouched <= chip->ramend && chip->data[start + statics + untouched] == PAINT)
        untouched++;
    return chip->ramend + 1 - start - untouched;
}

// Burns a bootloader above the firmware, and has a reset enter it, as the Mega's BOOTRST fuse does.
static int burn_bootloader(avr_t *chip, const char *path) {
    ihex_chunk_p chunks = NULL;
    if (read_ihex_chunks(path, &chunks) != 1) return 0;
    const ihex_chunk_t code = chunks[0];
    if (code.baseaddr < chip->codeend || code.baseaddr + code.size > chip->flashend + 1) return 0;
    memcpy(chip->flash + code.baseaddr, code.data, code.size);
    chip->codeend = chip->flashend;
    chip->pc = chip->reset_pc = code.baseaddr;
    return 1;
}

int main(int count, char **arguments) {
    avr_global_logger_set(on_message);
    elf_firmware_t image = {0};
    if (count < 2 || count > 3 || elf_read_firmware(arguments[1], &image) != 0 || image.flashsize == 0) {
        fprintf(stderr, "give the firmware's .elf file, and then any bootloader's .hex file\n");
        return 2;
    }
    avr_t *chip = avr_make_mcu_by_name("atmega2560");
    avr_init(chip);
    image.frequency = CYCLES_PER_MICROSECOND * 1000000;
    avr_load_firmware(chip, &image);
    if (count == 3 && !burn_bootloader(chip, arguments[2])) {
        fprintf(stderr, "%s is not the .hex file of a bootloader for the ATmega2560\n", arguments[2]);
        return 2;
    }
    memset(chip->data + chip->ioend + 1, PAINT, chip->ramend - chip->ioend);

    // Without this, simavr prints what the chip sends, and sleeps while it polls.
    uint32_t flags = 0;
    avr_ioctl(chip, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_t *uart = avr_io_getirq(chip, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(uart + UART_IRQ_OUTPUT, on_byte, NULL);

    char line[2 * MOST_BYTES + 64];
    while (fgets(line, sizeof line, stdin)) {
        unsigned wanted, byte;
        unsigned long allowed;
        int read;
        if (sscanf(line, "%u %lu %n", &wanted, &allowed, &read) != 2) return 2;
        const char *unsent = line + read;
        const avr_cycle_count_t start = chip->cycle, end = start + allowed * CYCLES_PER_MICROSECOND;
        avr_cycle_count_t next_byte = start;
        replied = 0;
        while (chip->cycle < end && (wanted == 0 || replied < wanted)) {
            if (chip->cycle >= next_byte) {
                int has_byte = sscanf(unsent, "%2x", &byte) == 1;
                if (has_byte) avr_raise_irq(uart + UART_IRQ_INPUT, byte), unsent += 2;
                next_byte = has_byte ? next_byte + CYCLES_PER_BYTE : end;
            }
            int state = avr_run(chip);
            if (state == cpu_Crashed || state == cpu_Done) {
                fprintf(stderr, "the chip has stopped at address %#x\n", chip->pc);
                return 1;
            }
        }
        // The last byte may wait behind another before it is shifted out.
        avr_cycle_count_t cycles = chip->cycle - start + (replied ? 2 * CYCLES_PER_BYTE : 0);
        printf("%lu %u ", (unsigned long)(cycles / CYCLES_PER_MICROSECOND), ram_used(chip, image.datasize + image.bsssize));
        for (unsigned at = 0; at < replied; at++) printf("%02x", reply[at]);
        printf("\n");
        fflush(stdout);
    }
}
