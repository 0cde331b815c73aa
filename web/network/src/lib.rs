//! iroh for the browser. It is a module apart from the game, so that only a player who joins one
//! downloads it. `web/network.js` loads it.

#[allow(dead_code, reason = "only a guest's half is used")]
#[path = "../../../src/net"]
mod net {
    pub mod link;
    pub mod quic {
        pub mod pump;
    }
}

use iroh::endpoint::{NetReportConfig, presets};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayMode, RelayUrl, SecretKey};
use net::link::{self, Link, Packet};
use net::quic::pump::{self, QuicLink};
use wasm_bindgen::prelude::*;

/// Each packet has a byte before it: 1 for a message, and 0 for a datagram.
#[wasm_bindgen]
pub struct Connection(QuicLink);

#[wasm_bindgen]
impl Connection {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &[u8], relay: &str, secret_key: &[u8]) -> Result<Self, JsError> {
        let relay: RelayUrl = relay.parse()?;
        let host = EndpointAddr::new(EndpointId::try_from(key)?).with_relay_url(relay.clone());
        let builder = Endpoint::builder(presets::Minimal)
            .secret_key(SecretKey::from_bytes(secret_key.try_into()?))
            .relay_mode(RelayMode::custom([relay]))
            .net_report_config(NetReportConfig::minimal())
            .transport_config(pump::configure_transport(true).build());
        let (link, pump) = pump::pair();
        n0_future::task::spawn(async move {
            match builder.bind().await {
                Ok(endpoint) => pump.dial(endpoint, host).await,
                Err(cause) => pump.fail(cause),
            }
        });
        Ok(Self(link))
    }

    pub fn send(&mut self, packet: &[u8]) {
        match packet {
            [0, datagram @ ..] => self.0.send(Packet::Datagram(datagram.into())),
            [_, message @ ..] => self.0.send(Packet::Message(message.into())),
            [] => {}
        }
    }

    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let packet = self.0.receive(0.0).map_err(|cause| JsError::new(&cause))?;
        Ok(packet.map(|packet| match packet {
            Packet::Datagram(bytes) => [vec![0], bytes].concat(),
            Packet::Message(bytes) => [vec![1], bytes].concat(),
        }))
    }
}
