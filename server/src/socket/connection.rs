//! The WebSocket protocol on one TCP stream. tungstenite reads it and keeps its state; all writing goes by the [`Line`].

use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::wire::Line;

pub const MOST_MESSAGE_BYTES: usize = 4096;

pub struct Connection {
    protocol: WebSocketContext,
    reader: OwnedReadHalf,
    pub line: Arc<Line>,
}

impl Connection {
    pub async fn upgraded(upgrade: OnUpgrade) -> Option<Connection> {
        let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let (reader, writer) = parts.io.into_inner().into_split();
        // tungstenite's defaults are a 128 KiB read buffer and 64 MiB messages.
        let config = WebSocketConfig::default()
            .read_buffer_size(256)
            .write_buffer_size(0)
            .max_message_size(Some(MOST_MESSAGE_BYTES))
            .max_frame_size(Some(MOST_MESSAGE_BYTES));
        let protocol = WebSocketContext::from_partially_read(parts.read_buf.to_vec(), Role::Server, Some(config));
        Some(Connection { protocol, reader, line: Arc::new(Line::new(writer)) })
    }

    /// The next message, once the client has taken all that it was sent. Safe to cancel.
    pub fn next(&mut self) -> impl Future<Output = Result<Message, Error>> {
        poll_fn(|context| {
            ready!(self.line.poll_flush(context));
            match self.protocol.read(&mut Io { reader: Some((&mut self.reader, context)), line: &self.line }) {
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Poll::Pending,
                read => Poll::Ready(read),
            }
        })
    }

    pub fn ping(&mut self) {
        let _ = self.protocol.write(&mut Io { reader: None, line: &self.line }, Message::Ping(Default::default()));
    }

    /// Reads on until the client has closed too, since unread data would make the system discard our last frames.
    pub async fn close(mut self, code: CloseCode, reason: &'static str) {
        let farewell = CloseFrame { code, reason: reason.into() };
        let _ = self.protocol.close(&mut Io { reader: None, line: &self.line }, Some(farewell));
        poll_fn(|context| self.line.poll_flush(context)).await;
        drop(self.line);
        let _ = tokio::io::copy(&mut self.reader, &mut tokio::io::sink()).await;
    }
}

/// The blocking interface that tungstenite expects, which here never blocks.
struct Io<'a, 'waker> {
    reader: Option<(&'a mut OwnedReadHalf, &'a mut Context<'waker>)>,
    line: &'a Line,
}

impl Read for Io<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (reader, context) = self.reader.as_mut().ok_or(ErrorKind::WouldBlock)?;
        let mut buffer = ReadBuf::new(buffer);
        match Pin::new(reader).poll_read(context, &mut buffer) {
            Poll::Ready(read) => read.map(|()| buffer.filled().len()),
            Poll::Pending => Err(ErrorKind::WouldBlock.into()),
        }
    }
}

impl Write for Io<'_, '_> {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        self.line.send(frames);
        Ok(frames.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
