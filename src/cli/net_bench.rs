//! What `yose bench` does with a net.

use super::{Failure, Shared, print};
use crate::board::Size;
use crate::engine::bench::digest;
use crate::engine::net_bench::measure;
use crate::net::{Kernels, Net, Profile, Stage};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

/// Measures a net on 9×9 and 19×19, or on the board of `--set size`.
pub fn bench(net: &Arc<Net>, shared: &Shared, as_json: bool) -> Result<(), Failure> {
    let sizes = match shared.set.iter().rfind(|set| set.0 == "size") {
        Some((_, size)) => vec![size.parse().map_err(Failure::usage)?],
        None => vec![Size::square(9), Size::square(19)],
    };
    if !sizes.iter().copied().all(Net::takes) {
        return Err(Failure::usage(crate::engine::net::NoNet::TooLarge));
    }
    let threads = usize::from(shared.threads.unwrap_or(1));
    let time = shared.seconds.unwrap_or(Duration::from_secs(2));
    let (mut boards, mut lines) = (Vec::new(), vec![format!("{net:?}; search threads: {threads}")]);
    for size in sizes {
        let speed = measure(net, size, threads, time);
        let (evaluations, playouts) = (speed.evaluations_per_second, speed.playouts_per_second);
        let board = format!("{}x{}", size.width(), size.height());
        lines.push(format!("\n{board}: {evaluations:.1} evaluations/s, {playouts:.1} playouts/s"));
        lines.push("  stage      of the time  of the peak".into());
        let mut stages = Vec::new();
        for (stage, time, peak) in shares(&speed.profile, net.kernels()) {
            let shown = peak.map_or(String::new(), |peak| format!("{:12.0}%", 100.0 * peak));
            lines.push(format!("  {stage:10} {:10.0}%{shown}", 100.0 * time));
            stages.push(json!({"stage": stage, "share_of_time": time, "share_of_peak": peak}));
        }
        boards.push(json!({
            "size": [size.width(), size.height()],
            "evaluations_per_second": evaluations,
            "playouts_per_second": playouts,
            "stages": Value::from(stages),
        }));
    }
    let digest = format!("{:016x}", digest(net));
    lines.push(format!("\ndigest: {digest}"));
    if as_json {
        let (name, kernels) = (net.name(), net.kernels().name());
        return print(
            json!({"net": name, "kernels": kernels, "threads": threads, "boards": boards, "digest": digest}),
        );
    }
    print(lines.join("\n"))
}

/// Each stage that ran, its share of the time and, if its arithmetic is counted, of the core's peak.
fn shares(profile: &Profile, kernels: Kernels) -> Vec<(String, f64, Option<f64>)> {
    let total: Duration = Stage::ALL.iter().map(|&stage| profile.time(stage)).sum();
    let (for_products, for_floats) = (kernels.peak(), kernels.in_floats().peak());
    let share = |stage: Stage| {
        let (time, operations) = (profile.time(stage), profile.operations(stage));
        let peak = if stage == Stage::Product { for_products } else { for_floats };
        let of_peak = (operations > 0).then(|| operations as f64 / time.as_secs_f64() / peak);
        (format!("{stage:?}").to_lowercase(), time.div_duration_f64(total), of_peak)
    };
    Stage::ALL.into_iter().filter(|&stage| !profile.time(stage).is_zero()).map(share).collect()
}
