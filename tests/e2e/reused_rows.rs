//! A ref stays with its record while a list reuses, edits or rebuilds its elements.

use serde_json::{Value, json};
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

/// Notes the text of the row that each click lands in.
const LOG: &str = "<script>hits = []; addEventListener('click', e => hits.push(e.target.closest('.r')?.textContent))</script>";

/// The first ref at or after the line that has `words`.
fn ref_after(snapshot: &str, words: &str) -> String {
    let rest = &snapshot[snapshot.find(words).unwrap_or_else(|| panic!("{words}:\n{snapshot}"))..];
    let digits = rest.split_once("@e").unwrap().1.chars().take_while(char::is_ascii_digit);
    format!("@e{}", digits.collect::<String>())
}

/// Eight rows of 30 px that show records from `first` on. `paint(row, record)` fills one in.
fn pool(row: &str, paint: &str, arrange: &str) -> String {
    format!(
        r#"{LOG}<div id=box style="height:150px;overflow:auto"><div id=sheet style="height:30000px;position:relative"><div id=list></div></div></div>
        <style>.r {{ height: 30px; display: flex; gap: 9px; margin: 0 }}</style>
        <script>list.innerHTML = `{row}`.repeat(8); rows = [...list.children]; towns = 'Oslo Rome Bern Riga Kyiv Lima Baku Doha Apia Suva'.split(' ');
        paint = (r, n) => {{ {paint} }};
        (box.onscroll = () => {{ const first = Math.floor(box.scrollTop / 30); {arrange} }})()</script>"#
    )
}

const SLIDE: &str = "list.style.transform = `translateY(${first * 30}px)`; rows.forEach((r, i) => paint(r, first + i))";
const RING: &str = "for (let n = first; n < first + 8; n++) { const r = rows[n % 8]; r.style.cssText = `position:absolute;top:${n * 30}px`; paint(r, n) }";
const STICKY: &str =
    "list.style.cssText = 'position:sticky;top:0'; rows.forEach((r, i) => paint(r, first + i))";
const PLAIN: &str = "<div class=r><span></span><button>Delete</button></div>";
const NAMED: &str = "r.firstChild.textContent = `Order ${n + 100}`";

#[tokio::test]
async fn a_row_that_shows_another_record_loses_its_refs() {
    let t = Tester::start().await;
    let cells = "<div class=r role=row><span role=cell></span><span role=cell></span><span role=cell><input type=checkbox></span></div>";
    let town_first =
        "r.children[0].textContent = towns[n % 10]; r.children[1].textContent = `Order ${n + 100}`";
    let cases = [
        (pool(PLAIN, NAMED, SLIDE), 3000),
        (pool(PLAIN, NAMED, SLIDE), 30),
        (pool(PLAIN, NAMED, RING), 30),
        (pool(PLAIN, NAMED, STICKY), 3000),
        // The same town comes round to the same element.
        (pool(cells, town_first, SLIDE), 3000),
        (pool("<button class=r></button>", "r.textContent = `Order ${n + 100}`", STICKY), 900),
        (pool("<li class=r role=option></li>", "r.textContent = `Order ${n + 100}`", RING), 900),
    ];
    for (page, distance) in cases {
        for looks_between in [false, true] {
            let old = ref_after(&t.show(&page).await, "Order 100");
            t.eval(&format!("box.scrollTop = {distance}; box.onscroll()")).await;
            if looks_between {
                let shown = t.text("snapshot", ()).await;
                assert!(!shown.split_whitespace().any(|word| word == old), "{page}\n{shown}");
            }
            let error = t.fails(Code::StaleRef, "click", old).await;
            let (was, now) = error.message.split_once("now").unwrap();
            assert!(
                was.contains("Order 100") && now.contains("Order 1") != now.contains("Order 2"),
                "{error:?}"
            );
            assert_eq!(t.eval("hits").await, json!([]), "{page}");

            let record = format!("Order {}", 102 + distance / 30);
            t.text("click", ref_after(&t.text("snapshot", ()).await, &record)).await;
            assert_has!(t.text("eval", "hits[0]").await, record);
        }
    }
}

#[tokio::test]
async fn a_row_that_is_reused_by_the_scroll_to_it_is_not_clicked() {
    let t = Tester::start().await;
    let last = ref_after(&t.show(&pool(PLAIN, NAMED, SLIDE)).await, "Order 107");
    t.fails(Code::StaleRef, "click", last).await;
    assert_eq!(t.eval("hits").await, json!([]));
    t.show(&pool(PLAIN, NAMED, SLIDE)).await;
    t.text("click", "//div[span='Order 107']/button").await;
    assert_eq!(t.eval("hits").await, json!(["Order 107Delete"]));
}

const PEOPLE: &str = "<table><tbody id=l>
    <tr class=r><td>1<td>Ada<td>12 s<td>Oslo<td><button>Play</button>
    <tr class=r><td>2<td>Bob<td>47 s<td>Rome<td><button>Play</button>
    <tr class=r><td>3<td>Cyd<td>83 s<td>Bern<td><button>Play</button></table>
    <script>rows = [...l.rows]; set = (column, ...texts) => texts.forEach((text, i) => rows[i].cells[column].textContent = text)</script>";

#[tokio::test]
async fn a_table_that_is_rewritten_in_place_loses_its_refs() {
    let t = Tester::start().await;
    for change in [
        "set(1, 'Cyd', 'Bob', 'Ada'); set(2, '83 s', '47 s', '12 s'); set(3, 'Bern', 'Rome', 'Oslo')",
        "set(1, 'Dan', 'Eve', 'Fay'); set(2, '5 s', '6 s', '7 s'); set(3, 'Oslo', 'Riga', 'Lima')",
        "set(1, 'Zoe'); set(2, '1 s'); set(3, 'Doha'); rows[1].remove(); rows[2].remove()",
        "set(1, 'Bob', 'Cyd'); set(2, '47 s', '83 s'); set(3, 'Rome', 'Bern'); rows[2].remove()",
    ] {
        let ada = ref_after(&t.show(&format!("{LOG}{PEOPLE}")).await, "Ada");
        t.eval(change).await;
        assert_has!(t.fails(Code::StaleRef, "click", ada).await.message, "Ada");
    }
    // A grid with no element for a row.
    let cells =
        "<b>Ada</b><button>Go</button><b>Bob</b><button>Go</button><b>Cyd</b><button>Go</button>";
    let ada = ref_after(&t.show(&format!("<div style=display:grid>{cells}</div>")).await, "Ada");
    t.eval("document.querySelectorAll('b').forEach((b, i) => b.textContent = `Guest${i}`)").await;
    assert_has!(t.fails(Code::StaleRef, "click", ada).await.message, "Ada");
    // A spare row is kept off the page, and comes back with another record.
    let ada = ref_after(&t.show(&format!("{LOG}{PEOPLE}")).await, "Ada");
    t.eval("rows[0].remove()").await;
    t.text("diff", ()).await;
    t.eval("set(1, 'Zoe'); l.append(rows[0])").await;
    assert_has!(t.fails(Code::StaleRef, "click", ada).await.message, "Zoe");
    assert_eq!(t.eval("hits").await, json!([]));
}

#[tokio::test]
async fn a_record_that_only_changes_keeps_its_refs() {
    let t = Tester::start().await;
    let bar = "<div id=l><button class=r>Ada plays</button><button>Mute</button><button>Next</button></div>";
    let todos = "<ul id=l><li class=r><span>Ada</span><button>Done</button><li><span>Bob</span><button>Done</button></ul>";
    let jobs = "<ul id=l><li class=r><b>Ada: 1%</b><button>Stop</button><li><b>Bob: 5%</b><button>Stop</button></ul>";
    for (page, change) in [
        (PEOPLE, "rows[0].querySelector('button').textContent = 'Pause'"),
        (PEOPLE, "set(1, 'Augusta')"),
        (PEOPLE, "set(2, '13 s', '48 s', '84 s')"),
        (PEOPLE, "set(3, 'Riga', 'Lima', 'Doha')"),
        (PEOPLE, "l.append(rows[0]); set(0, 3, 1, 2); set(2, '99 s')"),
        (PEOPLE, "rows[0].cells[1].innerHTML = '<input value=Ada>'"),
        (bar, "l.children[0].textContent = 'Pause'; l.children[1].textContent = 'Unmute'"),
        (todos, "l.querySelector('span').textContent = 'Call home'"),
        (
            jobs,
            "l.querySelectorAll('b').forEach(b => b.textContent = b.textContent.replace('%', '9%'))",
        ),
    ] {
        let ada = ref_after(&t.show(&format!("{LOG}{page}")).await, "Ada");
        t.eval(&format!("row = document.querySelector('.r'); {change}; 0")).await;
        t.text("click", ada.as_str()).await;
        assert!(
            t.text("snapshot", ()).await.split_whitespace().any(|word| word == ada),
            "{change}"
        );
        assert_eq!(t.eval("hits[0] === row.textContent").await, true, "{change}");
    }
}

fn polled(list: &str, row: &str) -> String {
    format!(
        "{LOG}<main id=m></main><script>polls = 0; title = 'Inbox';
        (draw = (...names) => m.innerHTML = `<h1>${{title}}</h1><p>Poll ${{++polls}}</p>{list}`.replace('ROWS', names.map(name => `{row}`).join('')))('Ada', 'Bob', 'Cyd')</script>"
    )
}

#[tokio::test]
async fn a_ref_into_a_rebuilt_list_leads_to_the_one_equal_element() {
    let t = Tester::start().await;
    for page in [
        polled("<ul>ROWS</ul>", "<li class=r>${name} <button>Open</button>"),
        polled("<table>ROWS</table>", "<tr class=r><td>${name}<td><a href=#>Open</a>"),
        polled(
            "<div>ROWS</div>",
            "<div class=r><b>${name}</b><div><button>Open</button><button>Drop</button></div></div>",
        ),
        polled("<div>ROWS</div>", "<div class=r onclick=0>${name}</div>"),
    ] {
        let bob = ref_after(&t.show(&page).await, "Bob");
        for names in ["'Ada', 'Bob', 'Cyd'", "'Ada', 'Bob', 'Cyd'", "'New', 'Ada', 'Cyd', 'Bob'"] {
            t.eval(&format!("hits = []; draw({names})")).await;
            t.text("click", bob.as_str()).await;
            assert_has!(t.text("eval", "hits.join()").await, "Bob");
        }
        for change in [
            "draw('Ada', 'Dan', 'Cyd')",
            "draw('Bob', 'Bob', 'Cyd')",
            "title = 'Trash'; draw('Ada', 'Bob', 'Cyd')",
        ] {
            t.eval(&format!("hits = []; {change}")).await;
            t.fails(Code::StaleRef, "click", bob.as_str()).await;
            assert_eq!(t.eval("hits").await, Value::Array(Vec::new()));
        }
    }
}

#[tokio::test]
async fn an_equal_button_under_another_question_is_another_button() {
    let t = Tester::on(&format!(
        "{LOG}<div id=d></div><script>(ask = n => d.innerHTML = `<p>Delete order ${{n}}?</p><div><button>Yes</button><button>No</button><button>Later</button></div>`)(3)</script>"
    ))
    .await;
    t.eval("ask(4)").await;
    t.fails(Code::StaleRef, "click", "@e1").await;
    assert_eq!(t.eval("hits").await, json!([]));
}
