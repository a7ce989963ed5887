//! The page's offer of a stronger net, which only the machine's own user may take up.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::http::Emit;
use super::searches::Searches;
use super::{Problem, Server};
use crate::net::store::{Download, Offer, Store, USUAL_PATIENCE};

/// The net in use, and whether a stronger one is to be had.
pub fn state(server: &Server) -> Value {
    let net = server.searches.settings().net.as_ref();
    let Offer { name, bytes, licence, .. } = Offer::RECOMMENDED;
    let offer = net.is_some_and(|net| net.is_builtin()).then(|| {
        let may_fetch = server.guard.is_private();
        json!({"name": name, "bytes": bytes, "licence": licence, "may_fetch": may_fetch})
    });
    json!({"name": net.map(|net| net.name()), "offer": offer})
}

pub fn check_may_fetch(server: &Server) -> Result<(), Problem> {
    if !server.guard.is_private() {
        let text = "a shared server fetches nothing; run `yose net get` on its machine";
        return Err(Problem::new(StatusCode::FORBIDDEN, text));
    }
    if state(server)["offer"].is_null() {
        return Err(Problem::refused("the built-in net is not the one in use"));
    }
    Ok(())
}

/// Does what `yose net get` does, and tells of each hundredth that has come.
pub fn fetch(searches: &Searches, stop: &AtomicBool, emit: Emit) -> Result<(), Problem> {
    let (store, offer, mut told) = (Store::of_user()?, Offer::RECOMMENDED, None);
    let progress = &mut |received| {
        let percent = 100 * received / offer.bytes;
        if told.replace(percent) != Some(percent) {
            emit(json!({"percent": percent}));
        }
        if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if !store.has(&offer) {
        store.fetch(Download { offer, mirror: None, patience: USUAL_PATIENCE, progress })?;
    }
    store.choose(offer.name)?;
    if let Some(old) = &searches.settings().net {
        searches.adopt(Arc::new(store.open(offer.name, old.kernels())?));
    }
    emit(json!({"name": offer.name}));
    Ok(())
}
