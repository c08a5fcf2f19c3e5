//! The page and its engine, for a browser on this computer. Each connection makes one request.

mod connections;
mod http;
mod job;
mod memory;
mod weight;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;

use crate::Error;
use crate::cli::failure::Outcome;
use crate::cli::flags::ServerOutput;
use crate::cli::output;
use connections::{Connection, Connections};
use http::{Head, Refusal};

/// The same from one run to the next, so that a bookmark works.
const USUAL_PORT: u16 = 8100;

/// Starts the server, and opens its page. `link` holds the game that the page begins with, or is empty.
pub fn serve(link: &str, flags: &ServerOutput) -> Outcome {
    let page = crate::web::served_page(link);
    let bound = match flags.port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let (address, listener) = bound.map_err(|error| {
        let port = flags.port.unwrap_or(USUAL_PORT);
        Error::file(format!("cannot listen on port {port}: {error}")).with_hint("try --port 0")
    })?;
    let address = format!("http://{address}/");
    output::print(format!("{address}\n"))?;
    output::remark("The page is at that address, on this computer only. Ctrl-C stops it.\n");
    if !flags.no_open && open::that_detached(&address).is_err() {
        output::remark("No browser could be opened, so open the address yourself.\n");
    }
    run(&listener, &page)
}

fn bind(port: u16) -> io::Result<(SocketAddr, TcpListener)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    Ok((listener.local_addr()?, listener))
}

fn run(listener: &TcpListener, page: &str) -> ! {
    let mut connections = Connections::default();
    thread::scope(|scope| {
        loop {
            let Ok((stream, _)) = listener.accept() else {
                thread::sleep(connections::PAUSE);
                continue;
            };
            let connection = connections.admit(stream);
            // If no thread can be had, the connection is dropped and the server goes on.
            _ = thread::Builder::new().spawn_scoped(scope, move || converse(&connection, page));
        }
    })
}

/// A failure to write means that the other end has gone, and there is no one to tell.
fn converse(connection: &Connection, page: &str) {
    if let Err(refusal) = respond(connection, page) {
        _ = refusal.send(&connection.stream);
    }
}

fn respond(connection: &Connection, page: &str) -> Result<(), Refusal> {
    let stream = &connection.stream;
    let head = Head::read(stream)?;
    check_source(&head)?;
    match (head.method.as_str(), head.path.split('?').next()) {
        ("GET", Some("/")) => _ = http::send(stream, "200 OK", "text/html", page),
        ("POST", Some("/answer")) => {
            // Another site cannot send this type without asking first, which is never granted.
            let kind = head.header("content-type").and_then(|kind| kind.split(';').next());
            if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
                return Err(Refusal::new(
                    "415 Unsupported Media Type",
                    "a request must be application/json",
                ));
            }
            answer(connection, &head)?;
        }
        (_, Some("/" | "/answer")) => {
            return Err(Refusal::new("405 Method Not Allowed", "use GET / or POST /answer"));
        }
        _ => return Err(Refusal::new("404 Not Found", "there is only / and /answer")),
    }
    Ok(())
}

fn answer(connection: &Connection, head: &Head) -> Result<(), Refusal> {
    let length = head.body_length()?;
    // While it waits for room, the delay is the server's own.
    connection.set_idle(false);
    let _room = memory::for_body(length);
    connection.set_idle(true);
    let request = head.read_body(&connection.stream, length)?;
    connection.set_idle(false);
    _ = job::answer(&connection.stream, &request);
    Ok(())
}

/// Keeps out other sites, any name of theirs that has been pointed at this computer, and the pages
/// of other programs on it. Any port will do, since a forwarded one differs from ours.
fn check_source(head: &Head) -> Result<(), Refusal> {
    let is_this_computer = |host: &str| {
        let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = with_port.map_or(host, |(name, _)| name);
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
    };
    let hosts: Vec<&str> = head.headers("host").collect();
    if let [host] = hosts[..]
        && is_this_computer(host)
        && head.headers("origin").all(|origin| origin.strip_prefix("http://") == Some(host))
    {
        return Ok(());
    }
    Err(Refusal::new(
        "403 Forbidden",
        "this server answers only its own page, at 127.0.0.1 or localhost",
    ))
}
