//! Keeps other web sites out. A site can point its own name at this machine, which `Host` gives
//! away, or have the browser send a request here, which `Origin` and `Sec-Fetch-Site` do.

use std::net::IpAddr;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};

use super::Problem;

pub struct Guard {
    /// Whether the server listens on loopback alone.
    pub is_local: bool,
    /// Host names to accept besides `localhost`.
    pub names: Vec<String>,
}

impl Guard {
    /// Whether only this machine's own user can reach the server.
    pub(super) fn is_private(&self) -> bool {
        self.is_local && self.names.is_empty()
    }

    /// Another site may link to the page, but may not call the API.
    pub(super) fn check(&self, headers: &HeaderMap, is_api: bool) -> Result<(), Problem> {
        let forbidden = |text| Err(Problem::new(StatusCode::FORBIDDEN, text));
        let mut hosts = headers.get_all(HOST).iter().map(|host| host.to_str().unwrap_or(""));
        let host = hosts.next().filter(|_| hosts.next().is_none()).unwrap_or("");
        if !self.is_ours(host) {
            return forbidden("this host name is not the server's; --allow-host adds one");
        }
        let is_own = |origin: &str| {
            let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
        };
        let site = headers.get("sec-fetch-site").filter(|_| is_api);
        if !headers.get_all(ORIGIN).iter().all(|origin| origin.to_str().is_ok_and(is_own))
            || site.is_some_and(|site| site != "same-origin" && site != "none")
        {
            return forbidden("requests from other sites are refused");
        }
        Ok(())
    }

    /// Any port will do, since a tunnel may change it.
    fn is_ours(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        let name = authority.host().trim_start_matches('[').trim_end_matches(']');
        let mut names = self.names.iter().map(String::as_str).chain(["localhost"]);
        names.any(|own| own.eq_ignore_ascii_case(name))
            || name.parse().is_ok_and(|address: IpAddr| address.is_loopback() || !self.is_local)
    }
}
