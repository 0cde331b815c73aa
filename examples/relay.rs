//! A relay for a home or a trial: `cargo run --release --example relay -- 0.0.0.0:3340`.
//!
//! It speaks plain HTTP, and anyone who can reach it may use it. What passes through is encrypted.

use std::error::Error;
use std::net::SocketAddr;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};

fn main() -> Result<(), Box<dyn Error>> {
    let address = std::env::args().nth(1).and_then(|text| text.parse::<SocketAddr>().ok());
    let address = address.ok_or("usage: relay ADDRESS:PORT")?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new(address));
        let mut server = Server::spawn(config).await?;
        println!("http://{}", server.http_addr().unwrap_or(address));
        Ok(server.join().await??)
    })
}
