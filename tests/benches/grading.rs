//! Usage: `cargo bench -p tabhand-tests --bench grading -- [RUNS]`
//!
//! Measures how grading scales, on generated runs. With `RUNS`, an absolute path to a folder of runs,
//! it also measures import and speed on those.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    error::Error,
    fs,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

use serde_json::{Value, json};
use tabhand_core::evaluate::{Evaluator, Options};
use tabhand_host::load_run;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it only counts, and leaves the allocating to the system.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let paths: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let evaluator = Evaluator::new(Options::default())?;
    if let Some(runs) = paths.first() {
        speed(&evaluator, Path::new(runs)).await?;
    }
    let scratch = tempfile::tempdir()?;
    scaling(&evaluator, &scratch.path().join("trajectory.json")).await
}

async fn speed(evaluator: &Evaluator, runs: &Path) -> Outcome {
    let mut paths: Vec<_> = fs::read_dir(runs)?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.is_dir());
    let mut best = f64::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        for path in &paths {
            evaluator.grade(&load_run(path)?).await;
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    let count = paths.len();
    println!("{count} runs imported and graded on one thread: {:.0} a second", count as f64 / best);
    Ok(())
}

async fn scaling(evaluator: &Evaluator, file: &Path) -> Outcome {
    for steps in [100, 1000] {
        fs::write(file, generate(steps).to_string())?;
        let (mut grading, mut ranking) = (f64::MAX, f64::MAX);
        let before = HELD.load(Relaxed);
        PEAK.store(before, Relaxed);
        for _ in 0..3 {
            let start = Instant::now();
            evaluator.grade(&load_run(file)?).await;
            let graded = Instant::now();
            evaluator.evidence(&load_run(file)?).await?;
            grading = grading.min((graded - start).as_secs_f64() * 1e3);
            ranking = ranking.min(graded.elapsed().as_secs_f64() * 1e3);
        }
        let peak = (PEAK.load(Relaxed) - before) as f64 / 1e6;
        println!(
            "{steps} steps: grade {grading:.0} ms, evidence {ranking:.0} ms, peak heap {peak:.1} MB"
        );
    }
    Ok(())
}

/// A Stagehand run of pages with 100 lines of look-alike goods. Its answer has five values from them.
fn generate(steps: usize) -> Value {
    const WORDS: [&str; 12] = [
        "order", "total", "blue", "lamp", "delivery", "oak", "code", "shelf", "date", "steel",
        "customer", "invoice",
    ];
    let mut seed = 1_u64;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % below
    };
    let mut line = |_| {
        let words = [(); 4].map(|()| WORDS[random(WORDS.len())]).join(" ");
        format!(
            "[{}] link '{words} {} ${}.{:02}'",
            random(9999),
            random(99_999),
            random(999),
            random(99)
        )
    };
    let mut pages: Vec<Vec<_>> = (0..steps).map(|_| (0..100).map(&mut line).collect()).collect();
    let (whole, code, day, count) =
        (100 + random(900), random(999_999), 1 + random(28), 100 + random(900));
    let values = [
        ("Grand total", format!("1.{whole},50 €"), format!("€1,{whole}.50")),
        ("Tracking code", format!("ZX-{code}"), format!("zx {code}")),
        ("Delivery date", format!("2031-03-{day:02}"), format!("March {day}, 2031")),
        ("Courier", "Zoë Müller".to_owned(), "ZOE MULLER".to_owned()),
        ("Points earned", format!("7,{count}"), format!("7{count}")),
    ];
    for (label, shown, _) in &values {
        pages[random(steps)].insert(random(100), format!("StaticText '{label}: {shown}'"));
    }
    let steps = pages.iter().enumerate().map(|(at, page)| {
        let probe = json!({"url": format!("http://localhost/{at}"), "ariaTree": page.join("\n")});
        json!({"actionName": "click", "actionArgs": {"page": at}, "probeEvidence": probe})
    });
    let answer = values.iter().map(|(.., said)| &**said).collect::<Vec<_>>().join("; ");
    json!({
        "task": {"instruction": "Find the order's grand total, tracking code, delivery date, courier and points"},
        "steps": steps.collect::<Vec<_>>(),
        "finalAnswer": answer,
    })
}
