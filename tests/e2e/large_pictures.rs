//! A judge is sent no picture that it would refuse.

use std::{io::Cursor, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{ImageFormat, RgbImage};
use serde_json::json;
use tabhand_core::{
    evaluate::{Evaluator, Options, Status},
    run::{self, MemoryFolder},
};
use tabhand_host::{HttpClient, TokioClock, offline_evaluator};
use tabhand_tests::judge::{Answer, Judge, KEY, picture_sizes};

/// The sizes at which pictures of these heights reach the judge, and the verdict as JSON.
async fn sent(
    heights: impl Iterator<Item = u32>,
    evaluator: fn(Options) -> tabhand_core::Result<Evaluator>,
) -> (Vec<(usize, usize)>, String) {
    let step = |height| {
        let mut file = Cursor::new(Vec::new());
        RgbImage::new(20, height).write_to(&mut file, ImageFormat::Png).unwrap();
        json!({
            "actionName": "screenshot",
            "toolOutput": {"result": {"base64": STANDARD.encode(file.into_inner())}},
            "probeEvidence": {"ariaTree": "Total 1.299,00 €"},
        })
    };
    let steps: Vec<_> = heights.map(step).collect();
    let run =
        json!({"task": {"instruction": "Find the total"}, "steps": steps, "finalAnswer": "1299"});
    let folder = MemoryFolder::from_iter([("run", run.to_string().into_bytes())]);
    let run = run::import(Arc::new(folder), Some("run"), "run").unwrap();

    let judge =
        Judge::start("anthropic", &[Answer::Body("ok", include_str!("../vectors/judgment.json"))]);
    let options = json!({"judge": "anthropic/seeing", "baseUrl": judge.url(), "maxImages": 30});
    let evaluator = evaluator(serde_json::from_value(options).unwrap()).unwrap();
    let (http, clock) = (Arc::new(HttpClient::new()), Arc::new(TokioClock));
    let verdict =
        evaluator.with_http(http, clock, &|_| Some(KEY.into())).unwrap().grade(&run).await;
    assert_eq!(verdict.status, Status::Graded, "{verdict:?}");
    (picture_sizes(&judge.log().received.last().unwrap().2), json!(verdict).to_string())
}

#[tokio::test]
async fn a_tall_picture_is_scaled_down_or_else_left_out() {
    assert_eq!(sent([16_000, 700].into_iter(), offline_evaluator).await.0, [(10, 8000), (20, 700)]);
    let (sizes, verdict) = sent([16_000, 700].into_iter(), Evaluator::new).await;
    assert_eq!(sizes, [(20, 700)]);
    assert!(verdict.contains("too large: 1"), "{verdict}");
}

#[tokio::test]
async fn among_many_pictures_the_limit_is_lower() {
    let (sizes, _) = sent((1..=20).chain([4000]), offline_evaluator).await;
    assert_eq!((sizes.len(), sizes[20]), (21, (10, 2000)));
}
