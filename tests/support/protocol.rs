//! A bare protocol client, for asking Chrome itself what tabhand should have seen.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::protocol::WebSocketConfig,
};

pub struct Protocol {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    last_id: u64,
}

impl Protocol {
    pub async fn connect(url: &str) -> Self {
        let unlimited = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
        Self {
            socket: connect_async_with_config(url, Some(unlimited), true).await.unwrap().0,
            last_id: 0,
        }
    }

    /// Sends a call without waiting for its answer.
    pub async fn send(&mut self, method: &str, params: Value) {
        self.last_id += 1;
        let call = json!({ "id": self.last_id, "method": method, "params": params });
        self.socket.send(call.to_string().into()).await.unwrap();
    }

    pub async fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).await;
        loop {
            let frame = self.socket.next().await.unwrap().unwrap().into_data();
            let mut frame: Value = serde_json::from_slice(&frame).unwrap();
            if frame["id"] == self.last_id {
                assert!(frame["error"].is_null(), "{method}: {frame}");
                return frame["result"].take();
            }
        }
    }
}
