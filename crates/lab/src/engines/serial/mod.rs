//! The serial protocol of the Blokus contests, from both ends.

mod board;
mod host;
mod link;

use std::time::Duration;

use plyworks::BadInput;
use plyworks::games::blokus::Move;
use serialport::SerialPort;

pub use self::board::play_as_board;
pub(super) use self::host::kind;

const BAUD: u32 = 115_200;
/// How long one read of a port waits.
const POLL: Duration = Duration::from_millis(1);

fn open(port: &str) -> Result<Box<dyn SerialPort>, BadInput> {
    serialport::new(port, BAUD).timeout(POLL).open().map_err(|error| {
        BadInput::new(format!("cannot open the serial port {}: {error}", BadInput::quote(port)))
    })
}

/// A move as the contest writes it, unless it lies off the board. A placement has several codes,
/// and this is always the same one.
fn coded(mv: &str) -> Option<plyworks_contest::Move> {
    let code = mv.parse::<Move>().ok()?.code();
    plyworks_contest::Move::from_code(code.as_bytes().try_into().ok()?)
}

fn text(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string()
}
