//! The chip: USART0 at 115200 baud, and Timer 1 counting milliseconds.

use core::cell::{Cell, RefCell};

use avr_device::atmega2560::{Peripherals, USART0};
use avr_device::interrupt::{self, Mutex};
use heapless::Deque;
use plyworks_contest::{Line, Received};

const HERTZ: u32 = 16_000_000;
const BAUD: u32 = 115_200;
/// At double speed, and rounded: 2.1% fast, as in every Arduino sketch.
const BAUD_DIVISOR: u16 = ((HERTZ + 4 * BAUD) / (8 * BAUD) - 1) as u16;
const TIMER_PRESCALER: u32 = 64;

static MILLIS: Mutex<Cell<u16>> = Mutex::new(Cell::new(0));
/// The bytes that came while the search was within a node.
static INBOX: Mutex<RefCell<Deque<u8, 64>>> = Mutex::new(RefCell::new(Deque::new()));

pub struct Mega(USART0);

fn chip() -> Peripherals {
    // SAFETY: the receiving interrupt alone reads the data register, and `Mega` alone writes it.
    unsafe { Peripherals::steal() }
}

impl Mega {
    pub fn start() -> Self {
        let Peripherals { USART0: usart, TC1: timer, .. } = chip();
        usart.ucsr0a.write(|a| a.u2x0().set_bit());
        usart.ubrr0.write(|divisor| divisor.bits(BAUD_DIVISOR));
        usart.ucsr0c.write(|c| c.ucsz0().chr8());
        usart.ucsr0b.write(|b| b.rxen0().set_bit().txen0().set_bit().rxcie0().set_bit());

        // Mode 4: the count returns to 0 when it meets OCR1A. A bootloader may have set another.
        timer.tccr1a.reset();
        timer.tccr1b.write(|b| b.wgm1().bits(1).cs1().prescale_64());
        timer.ocr1a.write(|top| top.bits((HERTZ / TIMER_PRESCALER / 1000 - 1) as u16));
        timer.timsk1.write(|mask| mask.ocie1a().set_bit());
        // SAFETY: no critical section is open.
        unsafe { interrupt::enable() };
        Self(usart)
    }
}

impl Line for Mega {
    fn receive(&mut self) -> Received {
        interrupt::free(|section| INBOX.borrow(section).borrow_mut().pop_front())
            .map_or(Received::Nothing, Received::Byte)
    }

    fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            while self.0.ucsr0a.read().udre0().bit_is_clear() {}
            self.0.udr0.write(|data| data.bits(byte));
        }
    }

    fn millis(&mut self) -> u16 {
        interrupt::free(|section| MILLIS.borrow(section).get())
    }
}

#[avr_device::interrupt(atmega2560)]
fn USART0_RX() {
    let byte = chip().USART0.udr0.read().bits();
    // Only noise can fill the inbox.
    interrupt::free(|section| _ = INBOX.borrow(section).borrow_mut().push_back(byte));
}

#[avr_device::interrupt(atmega2560)]
fn TIMER1_COMPA() {
    interrupt::free(|section| MILLIS.borrow(section).update(|millis| millis.wrapping_add(1)));
}

/// Runs the program again from its start, which sets up the stack and the statics.
pub fn restart() -> ! {
    unsafe extern "C" {
        fn __init() -> !;
    }
    interrupt::disable();
    // SAFETY: this is where a reset enters avr-libc, and nothing that ran before is used again.
    unsafe { __init() }
}
