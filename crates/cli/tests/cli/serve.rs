//! What `plyworks serve` lets in. `tests/browser` has the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::{Folder, command};

struct Server(Child, String);

impl Server {
    fn start() -> Self {
        let mut child = command("serve --port 0 --no-open").spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, line.split('/').nth(2).unwrap().into())
    }

    /// `OURS` in the head stands for its address.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        let (head, length) = (head.replace("OURS", &self.1), body.len());
        // It may refuse a request before it has read all of it.
        let _ =
            write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream
    }

    fn reply(&self, head: &str, body: &str) -> String {
        let mut reply = Vec::new();
        let _ = self.send(head, body).read_to_end(&mut reply);
        String::from_utf8(reply).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

const ASK: &str = "POST /ask HTTP/1.1\r\nHost: OURS\r\nContent-Type: application/json";
const HELLO: &str = r#"{"ask":"hello"}"#;

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start();
    assert!(server.1.starts_with("127.0.0.1:"));
    let padded = HELLO.to_string() + &" ".repeat(24 << 20);
    for (head, body, status) in [
        ("GET / HTTP/1.1\r\nHost: OURS", "", "200"),
        ("GET /js/main.js HTTP/1.1\r\nHost: localhost:1", "", "200"),
        (&format!("{ASK}\r\nOrigin: http://OURS"), HELLO, "200"),
        ("GET / HTTP/1.1\r\nHost: other.example", "", "403"),
        ("GET / HTTP/1.1\r\nHost: localhost.other.example", "", "403"),
        ("GET / HTTP/1.0", "", "403"),
        (&format!("{ASK}\r\nOrigin: http://other.example"), HELLO, "403"),
        (&format!("{ASK}\r\nOrigin: http://127.0.0.1:1"), HELLO, "403"),
        (&format!("{ASK}\r\nOrigin: null"), HELLO, "403"),
        ("POST /ask HTTP/1.1\r\nHost: OURS\r\nContent-Type: text/plain", HELLO, "415"),
        ("GET /../page/index.html HTTP/1.1\r\nHost: OURS", "", "404"),
        (ASK, &padded, "413"),
    ] {
        assert_eq!(server.reply(head, body).split(' ').nth(1), Some(status), "{head}");
    }
}

#[test]
fn closing_a_request_stops_its_thinking() {
    let server = Server::start();
    let think = r#"{"ask":"think","line":{"game":"chess"},"player":"pvs:time=60s,memory=1"}"#;
    // These are more than it has workers, so each must be freed for the last to tell of its progress.
    for _ in 0..20 {
        let stream = server.send(ASK, think);
        stream.set_read_timeout(Some(std::time::Duration::from_secs(40))).unwrap();
        assert!(BufReader::new(stream).lines().any(|line| line.unwrap().contains("progress")));
    }
}

#[test]
fn work_that_nobody_waits_for_is_dropped() {
    let server = Server::start();
    // None of these tells of any progress, and each would hold its worker for a minute or more.
    let think = |player| {
        format!(
            r#"{{"ask":"think","line":{{"game":"bacteria:width=26,height=26"}},"player":"{player}:rollouts=10000,time=60s,memory=1"}}"#
        )
    };
    for request in [think("pvs"), think("mcts")] {
        // The head of an answer shows that its request is at work, or in the queue.
        let mut waiting: Vec<_> = (0..12).map(|_| server.send(ASK, &request)).collect();
        waiting.iter_mut().for_each(|stream| stream.read_exact(&mut [0; 12]).unwrap());
        drop(waiting);
        let stream = server.send(ASK, HELLO);
        stream.set_read_timeout(Some(std::time::Duration::from_secs(40))).unwrap();
        assert!(BufReader::new(stream).lines().any(|line| line.unwrap().contains("done")));
    }
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws() {
    let server = Server::start();
    for (side, outcome) in [("w", "[0.5,0.5]"), ("b", "[1.0,0.0]")] {
        let view = format!(
            r#"{{"ask":"view","line":{{"game":"chess","start":"4k3/8/8/8/8/8/8/R3K3 {side}"}}}}"#
        );
        assert!(server.reply(ASK, &view).contains(&format!(r#""rewardsOnTime":{outcome}"#)));
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left() {
    let folder = Folder::with(&[("notes", b"mine")]);
    let run = folder.run("serve --port 0 --no-open --db notes");
    assert_eq!((run.status, folder.read("notes")), (2, "mine".into()));
}
