//! Answers one request, saying how it is going, for as long as anyone listens.

use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::memory::{self, Held};
use super::{http, weight};
use crate::command::refusal;
use crate::error::Error;
use crate::limits;
use crate::progress::Progress;

/// Between lines of progress. A closed tab is noticed when one of them cannot be sent.
const TICK: Duration = Duration::from_millis(100);

const WAITING: &str = "Waiting for another large job to end";

#[derive(Default)]
struct Watch {
    /// The stage, and the part of it that is done.
    latest: Mutex<(String, f64)>,
    is_abandoned: AtomicBool,
    is_waiting: AtomicBool,
    /// It is kept until the answer has been sent.
    memory: Mutex<Held>,
}

impl Watch {
    fn progress(self: &Arc<Self>) -> Progress {
        let hearing = Arc::clone(self);
        let asking = Arc::clone(self);
        let reserving = Arc::clone(self);
        Progress::new(move |stage, done| {
            let mut latest = hearing.latest.lock().unwrap_or_else(PoisonError::into_inner);
            stage.clone_into(&mut latest.0);
            latest.1 = done;
        })
        .cancel_when(move || asking.is_abandoned.load(Ordering::Relaxed))
        .reserve_with(move |bytes| reserving.reserve(bytes))
    }

    fn reserve(&self, bytes: usize) {
        let mut held = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        memory::for_job(&mut held, bytes, || {
            self.is_waiting.store(true, Ordering::Relaxed);
            !self.is_abandoned.load(Ordering::Relaxed)
        });
        self.is_waiting.store(false, Ordering::Relaxed);
    }

    fn line(&self) -> String {
        let (stage, done) = &*self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (stage, done) = match stage.as_str() {
            _ if self.is_waiting.load(Ordering::Relaxed) => (WAITING, 0.0),
            "" => ("Working", *done),
            stage => (stage, *done),
        };
        format!("{}\n", json!({ "progress": { "stage": stage, "done": done } }))
    }
}

pub fn answer(stream: &TcpStream, request: &str) -> io::Result<()> {
    http::send_head(stream, "200 OK", "application/x-ndjson", None)?;
    let watch = Arc::new(Watch::default());
    let progress = watch.progress();
    let (sender, answered) = mpsc::channel();
    // With threads of its own, a quick request never waits behind a long one's share of the work.
    let threads = rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
    thread::scope(|scope| {
        let work = move || _ = sender.send(threads.install(|| work_out(request, &progress)));
        let worker = thread::Builder::new().spawn_scoped(scope, work)?;
        let sent = relay(stream, &watch, &answered);
        watch.is_abandoned.store(true, Ordering::Relaxed);
        // A panic has been answered already, and must not take the server with it.
        _ = worker.join();
        sent
    })
}

fn work_out(request: &str, progress: &Progress) -> String {
    let weight = weight::of(request);
    match limits::PARSED_BYTES.check(weight).and_then(|()| progress.reserve(weight as f64)) {
        Ok(()) => crate::answer(request, progress),
        Err(error) => refusal(&error),
    }
}

fn relay(mut stream: &TcpStream, watch: &Watch, answered: &Receiver<String>) -> io::Result<()> {
    let answer = loop {
        match answered.recv_timeout(TICK) {
            Ok(answer) => break answer,
            Err(RecvTimeoutError::Timeout) => stream.write_all(watch.line().as_bytes())?,
            Err(RecvTimeoutError::Disconnected) => {
                break refusal(&Error::request("the engine failed on this request"));
            }
        }
    };
    stream.write_all((answer + "\n").as_bytes())
}
