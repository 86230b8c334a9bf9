//! `upload` gives files to pickers, folder inputs and drop zones.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

const TAKE: &str = "<script>got = []; take = files => got.push(...[...files].map(async it => `${it.webkitRelativePath || it.name}=${await it.text()}`))</script>";
const GOT: &str = "Promise.all(got).then(all => all.sort())";

async fn with_files() -> Tester {
    let t = Tester::start().await;
    std::fs::create_dir_all(t.folder().join("docs/old")).unwrap();
    std::fs::write(t.folder().join("docs/a.txt"), "one").unwrap();
    std::fs::write(t.folder().join("docs/old/b.txt"), "two").unwrap();
    t
}

#[tokio::test]
async fn files_reach_a_page_that_has_no_input() {
    let t = with_files().await;
    let dropping =
        "e.preventDefault(); if (e.type == 'drop' && e.isTrusted) take(e.dataTransfer.files)";
    let pages = [
        "<button id=x onclick='showOpenFilePicker({ multiple: true }).then(all => Promise.all(all.map(it => it.getFile()))).then(take)'>Open</button>".to_owned(),
        "<button id=x onclick='setTimeout(async () => { for (const it of await showOpenFilePicker({ multiple: true })) if (it instanceof FileSystemFileHandle) take([await it.getFile()]) }, 50)'>Open</button>".to_owned(),
        format!("<div id=x>Drop here</div><script>x.ondragover = x.ondrop = e => {{ {dropping} }}</script>"),
        format!("<div id=x>Drop here</div><script>document.ondragover = document.ondrop = e => {{ if (e.target == x) {{ {dropping} }} }}</script>"),
        format!("<p id=x>Board</p><div id=cover hidden style='position:fixed;inset:0'></div><script>ondragenter = () => cover.hidden = false; cover.ondragover = cover.ondrop = e => {{ {dropping} }}</script>"),
    ];
    for html in pages {
        t.show(&format!("{TAKE}{html}<script>native = showOpenFilePicker</script>")).await;
        t.text("upload", json!(["#x", ["docs/a.txt", "docs/old/b.txt"]])).await;
        assert_eq!(t.eval(GOT).await, json!(["a.txt=one", "b.txt=two"]), "{html}");
        assert_eq!(t.eval("native === showOpenFilePicker").await, true);
    }
}

#[tokio::test]
async fn a_folder_reaches_what_asks_for_one() {
    let t = with_files().await;
    let pages = [
        "<input id=x type=file webkitdirectory onchange='take(files)'>",
        "<input id=i type=file webkitdirectory hidden onchange='take(files)'><button id=x onclick='i.click()'>Folder</button>",
        "<button id=x onclick='showDirectoryPicker().then(walk)'>Folder</button><script>walk = async folder => { for await (const it of folder.values()) it.kind == 'file' ? take([await it.getFile()]) : await walk(it) }</script>",
    ];
    for html in pages {
        t.show(&format!("{TAKE}{html}")).await;
        t.fails(Code::InvalidInput, "upload", json!(["#x", "docs/a.txt"])).await;
        t.text("upload", json!(["#x", "docs"])).await;
        assert_eq!(t.eval(GOT).await, json!(["docs/a.txt=one", "docs/old/b.txt=two"]), "{html}");
    }
}

#[tokio::test]
async fn a_browser_on_this_machine_opens_the_files_itself() {
    let t = with_files().await;
    std::fs::write(t.folder().join("empty.txt"), "").unwrap();
    t.show("<input id=x type=file multiple onchange='trusted = event.isTrusted'>").await;
    let uploaded = t.json("upload", json!(["#x", ["docs/a.txt", "empty.txt"]])).await;
    assert_eq!((&uploaded["via"], t.eval("trusted").await), (&json!("browser"), json!(true)));
}

#[tokio::test]
async fn what_takes_no_files_gets_none() {
    let t = with_files().await;
    t.show("<p id=p>Text</p><input id=one type=file><script>dragging = 0; ondragenter = () => dragging++; ondragleave = () => dragging--</script>").await;
    t.fails(Code::NotActionable, "upload", json!(["#p", "docs/a.txt"])).await;
    t.fails(Code::InvalidInput, "upload", json!(["#one", "docs"])).await;
    assert_eq!(t.eval("[dragging, one.files.length]").await, json!([0, 0]));
    assert_eq!(t.json("tab list", ()).await["tabs"].as_array().unwrap().len(), 1);
}

#[cfg(unix)]
#[tokio::test]
async fn a_confined_caller_cannot_upload_a_folder_that_links_outside() {
    use tabhand_core::Caller;
    use tabhand_host::LocalFiles;

    let mut t = with_files().await;
    let docs = t.folder().join("docs");
    std::fs::write(t.folder().join("outside.txt"), "private").unwrap();
    std::os::unix::fs::symlink("../../outside.txt", docs.join("old/link.txt")).unwrap();
    t.caller = Caller::with_files(std::sync::Arc::new(LocalFiles::confined(docs)));
    t.show("<input id=x type=file webkitdirectory>").await;
    t.fails(Code::Blocked, "upload", json!(["#x", "old"])).await;
}
