//! Blokus Duo on an Arduino Mega 2560, over its USB serial port.
#![no_std]
#![no_main]
#![feature(abi_avr_interrupt)]

mod mega;

use plyworks_contest::{Contestant, Style, serve};

const STYLE: Style = if cfg!(feature = "greedy") { Style::Greedy } else { Style::Search };

#[avr_device::entry]
fn main() -> ! {
    serve(&mut mega::Mega::start(), &mut Contestant::new(STYLE));
    mega::restart()
}

/// A fault costs one game, and the board is ready for the next.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    mega::restart()
}
