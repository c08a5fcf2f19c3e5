//! `chutes serve`, through its socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::requests::ask;
use crate::running::run;

struct Server {
    process: Child,
    /// As `127.0.0.1:8100`.
    host: String,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chutes"));
        command.args(["serve", "--port", "0", "--no-open"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let host = address.trim().strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        Self { process, host }
    }

    fn open(&self, request: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(request).unwrap();
        stream
    }

    fn reply(&self, request: impl AsRef<[u8]>) -> String {
        let mut reply = String::new();
        self.open(request.as_ref()).read_to_string(&mut reply).unwrap();
        reply
    }

    fn post(&self, more_headers: &str, body: &str) -> String {
        let host = &self.host;
        let length = body.len();
        format!(
            "POST /answer HTTP/1.1\r\nHost: {host}\r\n{more_headers}Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        )
    }

    fn assert_still_answers(&self) {
        let request = json!({"command": "odds", "at": [65, 81]});
        let reply = self
            .reply(self.post(&format!("Origin: http://{}\r\n", self.host), &request.to_string()));
        assert_eq!(
            serde_json::from_str::<Value>(reply.lines().last().unwrap()).unwrap(),
            ask(request)
        );
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn the_page_opens_on_the_game_of_the_flags() {
    let server = Server::start(&["--board", "mini", "--die", "d4", "--players", "3"]);
    assert!(server.host.starts_with("127.0.0.1:"));
    let page = server.reply(format!(
        "GET / HTTP/1.1\r\nHost: {}\r\n\r\n",
        server.host.replace("127.0.0.1", "localhost")
    ));
    let link = ask(json!({"command": "link", "game": {"board": "mini", "rules": {"die": "d4"}}}))["result"].take();
    let code = link.as_str().unwrap().split("game=").nth(1).unwrap();
    assert!(page.starts_with("HTTP/1.1 200") && page.contains(code) && page.contains("players=3"));
    let port = server.host.rsplit(':').next().unwrap();
    let second = run(&format!("serve --no-open --port {port}"));
    assert!(second.status == 1 && second.stderr.contains("cannot listen"), "{}", second.stderr);
}

#[test]
fn only_a_flag_about_the_game_puts_a_link_in_the_page() {
    for (flags, has_link) in
        [(&[][..], false), (&["--players", "2"], true), (&["--die", "d4"], true)]
    {
        let server = Server::start(flags);
        let page = server.reply(format!("GET / HTTP/1.1\r\nHost: {}\r\n\r\n", server.host));
        // Each zlib stream of a link begins so in base64.
        assert_eq!(page.contains("game=eN"), has_link, "{flags:?}");
    }
}

#[test]
fn foreign_and_bad_requests_are_refused_and_do_no_harm() {
    let server = Server::start(&[]);
    let host = &server.host;
    let about = r#"{"command": "about"}"#;
    let good = server.post("", about);
    for (request, status) in [
        (good.replace("127.0.0.1", "other.example"), 403),
        (good.replace("127.0.0.1", "127.0.0.1.other.example"), 403),
        (good.replace(host, "localhost:1.other.example"), 403),
        (server.post("Origin: http://127.0.0.1:1\r\n", about), 403),
        (server.post(&format!("Origin: https://{host}\r\n"), about), 403),
        (
            server.post(&format!("Origin: http://{host}\r\n"), about).replacen(
                host,
                "localhost:1",
                1,
            ),
            403,
        ),
        (server.post("Host: other.example\r\n", about), 403),
        (server.post("Origin: http://other.example\r\n", about), 403),
        (server.post("Origin: null\r\n", about), 403),
        ("GET / HTTP/1.0\r\n\r\n".into(), 403),
        (good.replace("application/json", "text/plain"), 415),
        (good.replace("Length: 20", "Length: 99999999999"), 413),
        (good.replace("Length: 20", "Length: -1"), 411),
        (good.replace("POST", "PUT"), 405),
        (format!("GET /../Cargo.toml HTTP/1.1\r\nHost: {host}\r\n\r\n"), 404),
        (format!("GET / HTTP/1.1\r\nCookie: {}", "x".repeat(100_000)), 431),
        ("\u{1}\u{2}\r\n\r\n".into(), 400),
    ] {
        let reply = server.reply(&request);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{status}: {reply}");
    }
    assert!(server.reply(server.post("", "{")).contains("not JSON"));
    server.assert_still_answers();
}

/// More jobs are abandoned than the server takes at once, and each would run for minutes.
#[test]
fn a_long_job_reports_and_ends_with_its_tab() {
    let server = Server::start(&[]);
    let long =
        server.post("", r#"{"command": "simulate", "game": {"board": "tiny"}, "games": 2e10}"#);
    let _silent = server.open(b"GET / HT");
    let mut lines = BufReader::new(server.open(long.as_bytes())).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("Playing games")));
    server.assert_still_answers();
    drop(lines);
    for _ in 0..110 {
        server.open(long.as_bytes()).read_exact(&mut [0]).unwrap();
    }
    server.assert_still_answers();
}

#[test]
fn a_forwarded_port_is_served() {
    let server = Server::start(&[]);
    let origin = format!("Origin: http://{}\r\n", server.host);
    for forwarded in ["localhost:9000", "127.0.0.1:9000", "[::1]:9000", "localhost"] {
        let request = server.post(&origin, r#"{"command": "about"}"#);
        let reply = server.reply(request.replace(&server.host, forwarded));
        assert!(reply.contains(r#"{"result""#), "{forwarded}: {reply}");
    }
}

#[test]
fn the_oldest_idle_connection_makes_way() {
    let server = Server::start(&[]);
    let mut idle: Vec<TcpStream> = (0..110).map(|_| server.open(b"")).collect();
    server.assert_still_answers();
    // One that had been left to run out of time would have been told so.
    let mut reply = String::new();
    idle[0].read_to_string(&mut reply).unwrap();
    assert_eq!(reply, "");
}

#[test]
fn a_request_that_would_swell_is_refused_before_it_is_parsed() {
    let server = Server::start(&[]);
    for (item, times) in [("0", 1_500_000), (r#"{"roll":1}"#, 150_000), ("[1,2]", 300_000)] {
        let items = vec![item; times].join(",");
        let reply =
            server.reply(server.post("", &format!(r#"{{"command": "play", "steps": [{items}]}}"#)));
        assert!(reply.contains("to parse a request"), "{item}: {reply}");
    }
    let die = json!({"command": "game", "game": {"rules": {"die": "1,".repeat(1_000_000)}}});
    assert!(server.reply(server.post("", &die.to_string())).contains("to parse a request"));
    let text = format!("size = 20\n# {}\n", ",".repeat(1_000_000));
    let file = json!({"command": "game", "game": {"board": {"file": "a.toml", "text": text}}});
    assert!(server.reply(server.post("", &file.to_string())).contains(r#"{"result""#));
}

/// Each job would keep its games, and plays far too many to end by itself.
#[test]
fn large_jobs_take_turns_and_quick_ones_do_not_wait() {
    let server = Server::start(&[]);
    let game = json!({"board": "blank", "size": 1000});
    let large = json!({"command": "simulate", "game": game, "games": 6e7, "each": true});
    let begin_until = |words: &str| {
        let stream = server.open(server.post("", &large.to_string()).as_bytes());
        let mut lines = BufReader::new(stream).lines().map(Result::unwrap).take(600);
        assert!(lines.any(|line| line.contains(words)), "{words}");
        lines
    };
    let first = begin_until("Playing games");
    let cancelled = begin_until("Waiting");
    let mut last = begin_until("Waiting");
    server.assert_still_answers();
    drop(cancelled);
    assert!(last.by_ref().take(5).all(|line| line.contains("Waiting")));
    drop(first);
    assert!(last.any(|line| line.contains("Playing games")));
}
