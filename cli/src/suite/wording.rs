//! A suite's totals, as a terminal shows them.

use std::path::Path;

use tabhand_core::suite::Summary;

use crate::{
    grade::wording::{flat, listing, skew},
    output::count,
};

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub fn totals(summary: &Summary, out: &str) -> String {
    let it = &summary.counts;
    let (trials, tasks) = (count(it.runs, "trial"), count(summary.tasks, "task"));
    let mut lines = vec![format!(
        "\n{trials} of {tasks}: {} passed, {} failed, {} undecided, {} ungraded",
        it.passed, it.failed, it.undecided, it.ungraded
    )];
    lines.push(match it.pass_rate.zip(summary.interval.as_ref()) {
        Some((rate, range)) => {
            let [rate, low, high] = [rate, range.low, range.high].map(percent);
            format!("pass rate {rate} (95% interval {low} to {high})")
        }
        None => "no pass rate: no trial was decided".to_owned(),
    });
    lines.extend(skew(it));
    if it.undecided > 0 {
        lines.push(
            "undecided trials enter no rate: add checks or --judge, and run this again".into(),
        );
    }
    if it.ungraded > 0 {
        lines.push("ungraded trials enter no rate: the same command tries them again".into());
    }
    if let Some(most) = summary.by_attempts.last().filter(|most| most.k > 1) {
        let (k, any, all) = (most.k, percent(most.any_pass), percent(most.all_pass));
        lines.push(format!(
            "pass@{k} {any}, pass^{k} {all}; flaky tasks: {}",
            listing(&summary.flaky)
        ));
    }
    if let (Some(steps), Some(time), Some(read)) =
        (&summary.steps, &summary.duration_ms, &summary.characters_read)
    {
        let (steps, seconds, read) = (steps.median, time.median / 1000.0, read.median);
        lines.push(format!(
            "a median trial: {steps} steps, {seconds:.1} s, {read:.0} characters read"
        ));
    }
    let unusual = summary.endings.iter().filter(|(ending, _)| *ending != "completed");
    let unusual: Vec<_> = unusual.map(|(ending, trials)| format!("{trials} {ending}")).collect();
    lines.extend((!unusual.is_empty()).then(|| format!("endings: {}", unusual.join(", "))));
    if it.judge_calls > 0 {
        let calls = count(it.judge_calls as usize, "judge call");
        lines.push(format!("{calls}: {} tokens in, {} out", it.input_tokens, it.output_tokens));
    }
    lines.push(format!("report: {}", flat(&Path::new(out).join("report.html").to_string_lossy())));
    lines.join("\n")
}
