//! The sending half of a socket. Whoever has news writes it at once, and the socket's own task is woken only if the
//! reader has fallen behind.

use std::io::ErrorKind;
use std::task::{Context, Poll, Waker, ready};

use parking_lot::Mutex;
use tokio::net::tcp::OwnedWriteHalf;

use super::Frame;

/// A reader with more than this waiting is sent no more notes.
const MOST_BEHIND_BYTES: usize = 2048;

pub struct Line {
    stream: OwnedWriteHalf,
    backlog: Mutex<Backlog>,
}

#[derive(Default)]
struct Backlog {
    bytes: Vec<u8>,
    /// Only the latest state waits, so a slow reader costs no more memory than a quick one.
    state: Option<Box<Frame>>,
    flusher: Option<Waker>,
}

impl Line {
    pub fn new(stream: OwnedWriteHalf) -> Line {
        Line { stream, backlog: Mutex::default() }
    }

    /// Sends whole frames that must arrive. They are replies, and a socket with a backlog is not read from.
    pub fn send(&self, frames: &[u8]) {
        self.write(&mut self.backlog.lock(), frames);
    }

    /// Sends a state, which a later one may replace.
    pub fn show(&self, state: &Frame) {
        let backlog = &mut *self.backlog.lock();
        if backlog.bytes.is_empty() {
            self.write(backlog, state);
        } else {
            backlog.state = Some(Box::new(state.clone()));
        }
    }

    /// Sends what a slow reader can do without.
    pub fn note(&self, note: &Frame) {
        let backlog = &mut *self.backlog.lock();
        if backlog.bytes.len() < MOST_BEHIND_BYTES {
            self.write(backlog, note);
        }
    }

    /// Works off the backlog. The task is also woken when a new one arises.
    pub fn poll_flush(&self, context: &mut Context) -> Poll<()> {
        let backlog = &mut *self.backlog.lock();
        backlog.flusher.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
        while !backlog.bytes.is_empty() {
            let broken = ready!(self.stream.as_ref().poll_write_ready(context)).is_err();
            let written = if broken { backlog.bytes.len() } else { self.try_write(&backlog.bytes) };
            backlog.bytes.drain(..written);
            if backlog.bytes.is_empty() {
                backlog.bytes = backlog.state.take().map_or_else(Vec::new, |state| state.to_vec());
            }
        }
        Poll::Ready(())
    }

    fn write(&self, backlog: &mut Backlog, frames: &[u8]) {
        let written = if backlog.bytes.is_empty() { self.try_write(frames) } else { 0 };
        if written < frames.len() {
            if let Some(state) = backlog.state.take() {
                backlog.bytes.extend_from_slice(&state);
            }
            backlog.bytes.extend_from_slice(&frames[written..]);
            backlog.flusher.iter().for_each(Waker::wake_by_ref);
        }
    }

    /// How many of the bytes are done with. A broken connection swallows them all; its reader will notice.
    fn try_write(&self, bytes: &[u8]) -> usize {
        match self.stream.try_write(bytes) {
            Ok(written) => written,
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            Err(_) => bytes.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use protocol::{ErrorCode, ServerMessage};
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    fn numbered(number: usize) -> Frame {
        Frame::new(&ServerMessage::Error {
            reason: Default::default(),
            code: ErrorCode::Stale,
            message: format!("{number:>1000}"),
        })
    }

    #[tokio::test]
    async fn a_slow_reader_misses_states_but_gets_whole_frames_in_order_and_the_latest() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut reader = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let line = Line::new(listener.accept().await.unwrap().0.into_split().1);
        line.stream.writable().await.unwrap();
        for number in 0..20_000 {
            line.show(&numbered(number));
            line.note(&numbered(number));
        }
        line.show(&numbered(20_000));
        assert!(line.backlog.lock().bytes.len() < 5000);

        let mut received = Vec::new();
        let flush = async move { std::future::poll_fn(|context| line.poll_flush(context)).await };
        tokio::join!(flush, reader.read_to_end(&mut received)).1.unwrap();
        let number = |frame: &[u8]| {
            let message: serde_json::Value = serde_json::from_slice(&frame[4..]).unwrap();
            message["message"].as_str().unwrap().trim().parse().unwrap()
        };
        let numbers: Vec<usize> = received.chunks(numbered(0).len()).map(number).collect();
        assert!(numbers.is_sorted() && numbers.len() < 20_000);
        assert_eq!(numbers.last(), Some(&20_000));
    }
}
