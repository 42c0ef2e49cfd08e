//! Blokus Duo for a microcontroller: the serial protocol of the HEART 2014 and REC 2018 contests,
//! and players that need no heap and keep their tables in flash.
//!
//! Firmware gives [`serve`] a [`Line`] and a [`BoardPlayer`], and needs nothing else.
//!
//! ```
//! use plyworks_contest::{BoardPlayer, Contestant, Message, Reader, Style};
//! use plyworks_core::Side;
//!
//! let mut reader = Reader::default();
//! b"25".iter().for_each(|&byte| reader.push(byte));
//! let Some(Message::Open(square)) = reader.next() else { panic!() };
//!
//! let mut player = Contestant::new(Style::Greedy);
//! player.begin(Side::First, square);
//! assert!(player.reply(|| true).covers(square));
//! ```
#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod board;
mod contestant;
mod flash;
mod greedy;
mod judgement;
mod message;
mod pieces;
mod placements;
mod rows;
mod search;
mod session;
mod shortlist;

pub use board::Board;
pub use contestant::{Contestant, Style};
pub use message::{Message, Reader};
pub use pieces::{Move, Square};
pub use session::{BoardPlayer, Line, Received, serve};
