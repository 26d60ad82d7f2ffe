//! Records as release 0.1.0 wrote them. Users' browsers hold these, so never change a sample: add one for a new version.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::composer::attachments::Attached;
use super::composer::outbox::{Answer, Letter, Mode};
use super::composer::recall::Recall;
use super::documents::tabs::{Tab, Tabs};
use super::notes::{Note, Outgoing, Part, PendingNote, Receipt, Source, Span};
use super::offsets::ByteOffset;
use super::record;
use super::requests::Form;
use super::rewind::{Edit, Kept};
use super::typed::Typed;

/// Decodes the part of a version 1 record at a JSON pointer. Encoding it again must give the same, which catches a
/// renamed optional field that would otherwise be dropped in silence.
fn read<T: Serialize + DeserializeOwned>(stored: &str, pointer: &str) -> T {
    let data: Value = record::decode(1, stored).unwrap();
    let part = data.pointer(pointer).unwrap();
    let decoded = T::deserialize(part).unwrap();
    assert_eq!(&serde_json::to_value(&decoded).unwrap(), part);
    decoded
}

fn csv() -> Attached {
    Attached { id: "f1".into(), name: "销量.csv".into(), media_type: "text/csv".into(), bytes: 9 }
}

fn note(source: Source) -> Note {
    Note { source, quote: "unbounded".into(), comment: "Cap them.".into() }
}

#[test]
fn a_draft() {
    let stored = r#"{"v":1,"data":{
        "typed":{"text":"See @[Plan]","folds":[{"short":"@[Plan]","full":"@[Plan](dsh-session:InMyIg)"}]},
        "attachments":[{"id":"f1","name":"销量.csv","mediaType":"text/csv","bytes":9}],
        "recall":{"current":{"seq":12,"typed":{"text":"See"}},"draft":{"text":"set aside"},
                  "changed":[{"seq":4,"typed":{"text":"reworded"}}]}}}"#;
    assert_eq!(read::<Typed>(stored, "/typed").message(), "See @[Plan](dsh-session:InMyIg)");
    assert_eq!(read::<Vec<Attached>>(stored, "/attachments"), [csv()]);
    let mut recall: Recall = read(stored, "/recall");
    assert_eq!(recall.position(), Some(12));
    assert_eq!(recall.finish().text, "set aside");
}

#[test]
fn a_message_in_the_outbox() {
    let stored = r#"{"v":1,"data":{
        "requestId":"r1","message":"Please revise.",
        "notes":{"conversation":"s1","receipts":[{"id":"n1","comment":"Cap them."}],
                 "notes":[{"source":{"turn":{"part":"reply","number":3}},"quote":"unbounded","comment":"Cap them."}]},
        "attachments":[{"id":"f1","name":"销量.csv","mediaType":"text/csv","bytes":9}],
        "mode":"steer","isCommand":false,"opensTurn":true,"fromSeq":40,
        "created":1700000000000,"posted":1700000000500,"attempt":2,"answer":"lost"}}"#;
    let expected = Letter {
        request_id: "r1".into(),
        message: "Please revise.".into(),
        notes: Outgoing {
            conversation: "s1".into(),
            notes: vec![note(Source::Turn { part: Part::Reply, number: Some(3) })],
            receipts: vec![Receipt { id: "n1".into(), comment: "Cap them.".into() }],
        },
        attachments: vec![csv()],
        mode: Mode::Steer,
        is_command: false,
        opens_turn: true,
        from_seq: 40,
        created: 1_700_000_000_000,
        posted: 1_700_000_000_500,
        attempt: 2,
        answer: Answer::Lost,
    };
    assert_eq!(read::<Letter>(stored, ""), expected);
}

#[test]
fn a_pending_note() {
    let stored = r#"{"v":1,"data":{
        "id":"n1","created":1700000000000,"source":{"file":{"path":"a.md","lines":[42,45]}},"quote":"unbounded",
        "place":{"passage":"file:a.md","seq":null,"rendered":true,
                 "anchor":{"start":13,"before":"重试 stays ","after":".","twin":[0,1],
                           "clues":["line","before","after"]}},
        "comment":"Cap them.","draft":"Cap them at five.","lost":false}}"#;
    let note: PendingNote = read(stored, "");
    assert_eq!((note.id.as_str(), note.created, note.lost), ("n1", 1_700_000_000_000, false));
    assert_eq!(note.source, Source::File { path: "a.md".into(), lines: Some(Span(42, 45)) });
    assert_eq!((note.comment.as_deref(), note.editable_text()), (Some("Cap them."), "Cap them at five."));
    let place = note.place.unwrap();
    assert_eq!((place.passage.as_str(), place.seq, place.rendered), ("file:a.md", None, true));
    assert_eq!(place.anchor.locate("重试 stays unbounded.", &note.quote), Some(ByteOffset(13)..ByteOffset(22)));
}

#[test]
fn an_unsent_edit() {
    let stored = r#"{"v":1,"data":{"changed":true,"requestId":null,"edit":{
        "seq":36,"messageId":"m1","typed":{"text":"Try again"},
        "notes":[{"source":{"pdf":{"path":"a.pdf","pages":[2,3]}},"quote":"unbounded","comment":"Cap them."},
                 {"source":{"diff":{"path":"a.rs","old":null,"new":[7,8]}},"quote":"unbounded","comment":"Cap them."},
                 {"source":{"other":"the margin"},"quote":"unbounded","comment":"Cap them."}],
        "kept":[{"index":1,"name":"a.png","bytes":3,"imageId":"sha256:1"}],
        "added":[{"id":"f1","name":"销量.csv","mediaType":"text/csv","bytes":9}]}}}"#;
    let expected = Edit {
        seq: 36,
        message_id: "m1".into(),
        typed: Typed::from_message("Try again"),
        notes: vec![
            note(Source::Pdf { path: "a.pdf".into(), pages: Span(2, 3) }),
            note(Source::Diff { path: "a.rs".into(), old: None, new: Some(Span(7, 8)) }),
            note(Source::Other("the margin".into())),
        ],
        kept: vec![Kept { index: 1, name: Some("a.png".into()), bytes: 3, image_id: Some("sha256:1".into()) }],
        added: vec![csv()],
    };
    assert_eq!(read::<Edit>(stored, "/edit"), expected);
}

#[test]
fn a_half_given_answer() {
    let stored = r#"{"v":1,"data":{"sent":false,
        "form":{"page":1,"pages":[{"picked":[0],"text":"first"},{"picked":[2],"text":"second"}]}}}"#;
    let form: Form = read(stored, "/form");
    assert_eq!((form.page(), form.is_picked(0), form.is_picked(2)), (1, false, true));
    assert_eq!(form.typed(), "first\n\nsecond");
}

#[test]
fn open_tabs() {
    let stored = r#"{"v":1,"data":[true,{
        "open":[{"path":"a.md","changes":null},{"path":"a.rs","changes":57}],"active":{"path":"a.rs","changes":57}}]}"#;
    let (file, diff) = (Tab { path: "a.md".into(), changes: None }, Tab { path: "a.rs".into(), changes: Some(57) });
    assert_eq!(read::<(bool, Tabs)>(stored, ""), (true, Tabs { open: vec![file, diff.clone()], active: Some(diff) }));
}
