//! The transport to a browser that listens on a WebSocket.

use std::{sync::Arc, time::Duration};

use futures_util::{SinkExt, StreamExt};
use tabhand_core::{
    Code, Error, Result,
    ports::{Inbox, Transport},
};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, client_async_tls_with_config,
    tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig},
};
use url::Url;

use crate::{
    pipe::LARGEST_FRAME,
    tls,
    tunnel::{self, Stream},
};

const FAREWELL_LIMIT: Duration = Duration::from_secs(2);

/// An open WebSocket, served by a task until either end closes it.
pub(crate) struct WebSocket(UnboundedSender<Order>);

enum Order {
    Start(Inbox),
    Send(String),
    Close,
}

impl WebSocket {
    /// Opens a socket. The cause of a failure never holds the URL.
    pub async fn connect(url: &Url, headers: &[(String, String)]) -> Result<Self, String> {
        let limits = WebSocketConfig::default()
            .max_message_size(Some(LARGEST_FRAME))
            .max_frame_size(Some(LARGEST_FRAME));
        let connector = match url.scheme() {
            "wss" => Connector::Rustls(Arc::new(tls::config(true).map_err(|e| e.to_string())?)),
            _ => Connector::Plain,
        };
        let address = url.as_str().parse().map_err(|_| "its address is not valid")?;
        let request = (headers.iter())
            .fold(ClientRequestBuilder::new(address), |it, (name, value)| {
                it.with_header(name, value)
            });
        let (socket, _) = client_async_tls_with_config(
            request,
            tunnel::open(url).await?,
            Some(limits),
            Some(connector),
        )
        .await
        .map_err(|error| error.to_string().replace(url.as_str(), "the address"))?;
        let (orders, queue) = unbounded_channel();
        tokio::spawn(serve(socket, queue));
        Ok(Self(orders))
    }
}

impl Transport for WebSocket {
    fn start(&self, inbox: Inbox) {
        let _ = self.0.send(Order::Start(inbox));
    }

    fn send(&self, frame: String) -> Result<()> {
        let gone = |_| Error::new(Code::BrowserGone, "its connection has closed");
        self.0.send(Order::Send(frame)).map_err(gone)
    }

    fn close(&self) {
        let _ = self.0.send(Order::Close);
    }
}

async fn serve(
    socket: WebSocketStream<MaybeTlsStream<Box<dyn Stream>>>,
    mut queue: UnboundedReceiver<Order>,
) {
    let Some(Order::Start(inbox)) = queue.recv().await else { return };
    let (mut sink, mut stream) = socket.split();
    // The two directions run side by side, so that a large frame each way can't deadlock.
    let write = async {
        while let Some(Order::Send(frame)) = queue.recv().await {
            sink.send(Message::text(frame)).await?;
        }
        let _ = tokio::time::timeout(FAREWELL_LIMIT, sink.close()).await;
        Ok(())
    };
    let read = async {
        while let Some(message) = stream.next().await {
            match message? {
                Message::Text(text) => inbox.receive(text.as_bytes()),
                Message::Binary(bytes) => inbox.receive(&bytes),
                Message::Close(_) => break,
                _ => {}
            }
        }
        Ok(())
    };
    let ended: Result<(), tokio_tungstenite::tungstenite::Error> = tokio::select! {
        ended = write => ended,
        ended = read => ended,
    };
    match ended {
        Ok(()) => inbox.closed("its connection has closed"),
        Err(error) => inbox.closed(&format!("its connection broke ({error})")),
    }
}
