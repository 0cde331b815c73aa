//! All that a guest needs to find a host and get in, as one word.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The digit is the version of what follows.
const PREFIX: &str = "winze1";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    /// The host's public key.
    pub key: [u8; 32],
    pub secret: [u8; 16],
    pub addresses: Vec<SocketAddr>,
    /// The URL of the host's relay.
    pub relay: Option<String>,
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (xxh3_64(bytes) as u16).to_le_bytes()
}

impl Ticket {
    /// `site` is the address of the browser's game. What follows `#` is never sent to that site.
    pub fn link(&self, site: &str) -> String {
        format!("{}#join={self}", site.split(['?', '#']).next().unwrap_or_default())
    }

    /// Returns `relay` without a trailing dot in its host name. The public relays have one, with which
    /// Safari fails to connect.
    #[cfg(any(test, all(target_family = "wasm", feature = "browser")))]
    pub fn get_browser_relay(&self) -> Option<String> {
        let (scheme, rest) = self.relay.as_ref()?.split_once("://")?;
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let authority = authority.trim_end_matches('.').replace(".:", ":");
        Some(format!("{scheme}://{authority}/{path}"))
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bytes = postcard::to_allocvec(self).map_err(|_| fmt::Error)?;
        let letters = BASE32_NOPAD.encode(&[&bytes[..], &checksum(&bytes)].concat());
        write!(out, "{PREFIX}{}", letters.to_ascii_lowercase())
    }
}

impl FromStr for Ticket {
    type Err = &'static str;

    /// It may stand in a sentence, a link or the host's line of JSON, or a mail program may have wrapped it.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::find_in(text).or_else(|_| Self::find_in(&String::from_iter(text.split_whitespace())))
    }
}

impl Ticket {
    fn find_in(text: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str = "the ticket is damaged or incomplete: copy all of it again";
        let text = text.to_ascii_lowercase();
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        let letters = words.filter_map(|word| word.strip_prefix(PREFIX)).next_back();
        let letters = letters.ok_or("that is not a ticket, which begins with winze1")?;
        let bytes =
            BASE32_NOPAD.decode(letters.to_ascii_uppercase().as_bytes()).map_err(|_| DAMAGED)?;
        let (bytes, _) = bytes
            .split_last_chunk()
            .filter(|(bytes, sum)| **sum == checksum(bytes))
            .ok_or(DAMAGED)?;
        let ticket: Self = postcard::from_bytes(bytes).map_err(|_| DAMAGED)?;
        let is_printable = |relay: &String| relay.chars().all(|letter| letter.is_ascii_graphic());
        ticket.relay.iter().all(is_printable).then_some(ticket).ok_or(DAMAGED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_trailing_dot_from_relay_host_for_browser() {
        for (relay, expected) in [
            ("https://relay.example./", "https://relay.example/"),
            ("https://relay.example.:8443/a./", "https://relay.example:8443/a./"),
            ("http://[::1]:3340/", "http://[::1]:3340/"),
        ] {
            let relay = Some(relay.into());
            let ticket = Ticket { key: [0; 32], secret: [0; 16], addresses: Vec::new(), relay };
            assert_eq!(ticket.get_browser_relay().as_deref(), Some(expected));
        }
    }

    #[test]
    fn a_ticket_is_found_in_what_people_paste_and_a_slip_in_it_is_noticed() {
        let ticket = Ticket {
            key: [7; 32],
            secret: [9; 16],
            addresses: vec!["192.168.1.4:7000".parse().unwrap()],
            relay: Some("https://relay.example/".into()),
        };
        let word = ticket.to_string();
        for pasted in [
            format!(" {word}\r\n"),
            word.to_uppercase(),
            format!("come to {word} at eight"),
            format!("{}\n  {}", &word[..70], &word[70..]),
            format!("{{\"ticket\": \"{word}\"}}"),
            ticket.link("https://winze1.example/play/?seed=4"),
        ] {
            assert_eq!(pasted.parse(), Ok(ticket.clone()), "{pasted}");
        }
        for slip in [&word[..word.len() - 8], &format!("{}aa{}", &word[..20], &word[22..])] {
            assert!(slip.parse::<Ticket>().unwrap_err().contains("damaged"));
        }
        assert!("fourfold".parse::<Ticket>().unwrap_err().contains("not a ticket"));
    }
}
