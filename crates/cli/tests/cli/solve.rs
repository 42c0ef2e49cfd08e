use std::io::{BufRead, BufReader, Write};

use crate::{command, feed};

const ANSWERS: &str = "4455 18\n121212 18\n- 1\n";

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16: Vec<u8> =
        "\u{feff}4455\r\n121212\r\n-\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [
        "4455\n121212\n-".as_bytes(),
        ANSWERS.as_bytes(),
        b"\xef\xbb\xbf4455 -3\r\n\r\n  121212\t7 \r\nSTART\r\n\x1a",
        b"4455\r121212\r-\r",
        b"My caf\xe9 games\n\nmoves;score\n\"4455\";1\n;\n121212,1\n# a comment\n- # the start\n",
        b"4 4 5 5\n1,2,1,2,1,2\n-\n",
        b"```\n\"4,455\",18\n121 212;18\n-\n```\n",
        &utf16,
    ] {
        let run = feed("solve connect4", input);
        assert_eq!((run.status, run.out.as_str()), (0, ANSWERS), "{}", input.escape_ascii());
    }
}

#[test]
fn each_bad_line_is_named_and_the_rest_are_solved() {
    let long = "4".repeat(100_000);
    let input = format!("oops\n4455\n4444444\n1212121\n{long}\n121212\nnot a position\n-\n");
    let run = feed("solve connect4 --threads 2", input);
    assert_eq!((run.status, run.out.as_str()), (2, ANSWERS));
    let complaints = [
        "line 1: `oops`",
        "line 3: `4444444`: move 7",
        "line 4",
        "line 5: it is longer",
        "line 7",
        "5 lines",
    ];
    assert_eq!(run.err.lines().count(), 6, "{run:?}");
    assert!(run.err.lines().zip(complaints).all(|(line, part)| line.contains(part)), "{run:?}");
}

#[test]
fn a_cell_that_a_spreadsheet_lost_is_not_read_as_another() {
    let run = feed("solve connect4", b",4\n#N/A,4\n#VALUE!,4\n4.455E+03,4\n");
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains("4 lines"), "{}", run.err);
}

#[test]
fn a_best_move_and_every_column_can_be_added() {
    let position = b"2252576253462244111563365343671351441\n";
    assert_eq!(
        feed("solve connect4 --best --columns", position).out,
        "2252576253462244111563365343671351441 -1 6 - - - - - -1 -2\n"
    );
    let json = feed("solve connect4 --json", "4455").out;
    assert_eq!(json, "{\"position\":\"4455\",\"score\":18,\"move\":\"3\"}\n");
}

#[test]
fn a_line_is_answered_before_the_next_comes_and_a_closed_pipe_is_no_error() {
    let mut child = command("solve connect4").spawn().unwrap();
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "4455").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    writeln!(input, "121212").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(answer, "4455 18\n");
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
