//! Bounds the open connections, without letting silent ones keep others out.

use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

/// Far more than a few tabs need. It bounds the threads and their memory.
const MOST_CONNECTIONS: usize = 100;
/// Between looks for a free place.
pub const PAUSE: Duration = Duration::from_millis(5);

pub struct Connection {
    pub stream: TcpStream,
    /// Whether it has yet to finish its request.
    is_idle: AtomicBool,
}

impl Connection {
    pub fn set_idle(&self, is_idle: bool) {
        self.is_idle.store(is_idle, Ordering::SeqCst);
    }
}

/// The oldest first. Each is owned by its thread, so its place is given back however that ends.
#[derive(Default)]
pub struct Connections(Vec<Weak<Connection>>);

impl Connections {
    /// If there is no place, the oldest idle connection loses its own. If none is idle, this waits.
    pub fn admit(&mut self, stream: TcpStream) -> Arc<Connection> {
        while self.count_open() >= MOST_CONNECTIONS {
            let mut open = self.0.iter().filter_map(Weak::upgrade);
            if let Some(idle) = open.find(|open| open.is_idle.load(Ordering::SeqCst)) {
                _ = idle.stream.shutdown(Shutdown::Both);
            }
            thread::sleep(PAUSE);
        }
        let connection = Arc::new(Connection { stream, is_idle: true.into() });
        self.0.push(Arc::downgrade(&connection));
        connection
    }

    fn count_open(&mut self) -> usize {
        self.0.retain(|connection| connection.strong_count() > 0);
        self.0.len()
    }
}
