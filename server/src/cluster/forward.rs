//! Requests from one node to one other.

use std::time::Duration;

use async_nats::Request;
use bytes::Bytes;
use futures_util::StreamExt;

use super::Bus;

fn subject(node: u64) -> String {
    format!("mancala.node.{node:x}")
}

impl Bus {
    /// `None` if the node has gone, or the request or its answer was lost.
    pub async fn request(&self, node: u64, request: Bytes, wait: Duration) -> Option<Bytes> {
        // The client's shared inbox never forgets a request that got no answer.
        let request = Request::new().payload(request).inbox(self.client.new_inbox()).timeout(None);
        let answer = tokio::time::timeout(wait, self.client.send_request(subject(node), request)).await;
        Some(answer.ok()?.ok()?.payload)
    }

    /// Answers the requests to this node, each in a task of its own.
    pub async fn serve_requests<Answering: Future<Output = Option<Bytes>> + Send + 'static>(
        &self,
        node: u64,
        answer: impl Fn(Bytes) -> Answering,
    ) {
        let Ok(mut requests) = self.client.subscribe(subject(node)).await else { return };
        while let Some(request) = requests.next().await {
            let (client, answering) = (self.client.clone(), answer(request.payload));
            tokio::spawn(async move { client.publish(request.reply?, answering.await?).await.ok() });
        }
    }
}
