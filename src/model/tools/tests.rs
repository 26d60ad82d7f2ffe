use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::model::diff::{Change, Counts};
use crate::model::testing::seeded;
use crate::wire::event::Json;

fn started(name: &str, arguments: Value) -> Call {
    Call { name: name.into(), arguments: arguments.to_string().into(), ..Call::default() }
}

fn finished(name: &str, arguments: Value, text: &str, meta: Value) -> Call {
    let outcome = Outcome { text: text.into(), meta: Json(meta.to_string().into()), ..Outcome::default() };
    Call { outcome: Some(Arc::new(outcome)), ..started(name, arguments) }
}

fn errored(name: &str, phase: Phase, text: &str, code: &str) -> Call {
    let outcome = Outcome { text: text.into(), is_error: true, error_code: code.into(), ..Outcome::default() };
    Call { phase, outcome: Some(Arc::new(outcome)), ..started(name, json!({ "file_path": "a.rs" })) }
}

fn bash(result: &str) -> Call {
    finished("bash", json!({ "command": "make\nmake test", "description": "Build" }), result, json!({}))
}

#[test]
fn a_command_is_judged_by_its_closing_markers() {
    for (result, status, shown) in [
        ("(no output)", Status::Done, ""),
        ("[exit code: 1]\nthen fine\n", Status::Done, "\n[exit code: 1]\nthen fine"),
        ("hi\n[stderr]\n\x1b[31mno\x1b[0m\n[exit code: 3]", Status::Exited(3), "\nhi\nno"),
        ("[exit code: 7]\n[exit code: 1]", Status::Exited(1), "\n[exit code: 7]"),
        ("(no output)\n[timed out after 5ms]\n[killed by signal: SIGTERM]", Status::TimedOut, ""),
        ("a\n[stopped: by the user]\n[killed by signal: SIGTERM]", Status::Stopped, "\na"),
        ("a\n[killed by signal: SIGSEGV]", Status::Killed, "\na"),
        ("a\n[Command finished with exit code 0]", Status::Done, "\na"),
        ("a\n[still running after 9ms; moved to background job j]\nAdvice.", Status::Background, "\na"),
        ("started background job j", Status::Background, ""),
    ] {
        let call = bash(result);
        assert_eq!((call.status(), call.text()), (status, format!("make\nmake test{shown}")), "{result}");
    }
}

#[test]
fn a_failed_step_keeps_its_target_and_gains_a_cause() {
    let headline = bash("ok\n[stderr]\nwarning: x\n\x1b[31merror\x1b[0m: no y\nmore\n[exit code: 1]").headline();
    assert_eq!((headline.target.as_str(), headline.cause.as_str()), ("make …", "error: no y"));
    assert_eq!(bash("1 passed\n2 failed\n\n[exit code: 1]").headline().cause, "2 failed");
    assert_eq!(bash("FAIL a\n1 of 2\n[stderr]\nnpm notice\n[exit code: 1]").headline().cause, "FAIL a");
    let headline = errored("read", Phase::Started, "Error: not found", "FS_NOT_FOUND").headline();
    assert_eq!((headline.path, headline.cause.as_str()), (Some(("a.rs".into(), None)), "not found"));
}

#[test]
fn what_the_user_or_a_crash_ended_is_not_a_failure() {
    for (name, phase, text, code, status) in [
        ("write", Phase::Rejected, "", "", Status::Declined),
        ("ask_user_question", Phase::Started, "", "ASK_CANCELLED", Status::Declined),
        ("exit_plan_mode", Phase::Started, "Error: The user chose to keep planning; revise", "", Status::Declined),
        ("exit_plan_mode", Phase::Started, "Error: only available in plan mode", "", Status::Failed),
        ("bash", Phase::Started, "", "ABORTED", Status::Stopped),
        ("bash", Phase::Started, "", "TOOL_OUTCOME_UNKNOWN", Status::Unknown),
        ("bash", Phase::AwaitingApproval, "", "TOOL_OUTCOME_UNKNOWN", Status::Stopped),
    ] {
        assert_eq!(errored(name, phase, text, code).status(), status, "{name} {code}");
    }
}

#[test]
fn changes_are_counted_from_the_hosts_diffs() {
    let meta = json!({ "diffs": [{ "oldText": "a\nb", "newText": "a\nc\nd" }, { "oldText": null, "newText": "e" }] });
    let edit = finished("edit", json!({ "file_path": "a.rs" }), "", meta);
    assert_eq!(edit.headline().changed, Some(Counts { added: 3, removed: 1 }));
    let create = finished("write", json!({ "file_path": "a.rs", "content": "x\ny\n" }), "", json!({ "diffs": [] }));
    assert_eq!(create.headline().changed, Some(Counts { added: 2, removed: 0 }));
}

#[test]
fn a_finished_edit_gets_its_lines_from_the_file_while_that_is_unambiguous() {
    let meta = json!({ "diffs": [{ "oldText": "b\nc", "newText": "b\nC\nC2" }, { "oldText": "e", "newText": "E" }] });
    let edit = finished("edit", json!({ "file_path": "a.rs" }), "", meta);
    let diff = edit.placed_in("a\nb\nC\nC2\nd\nE\n").unwrap();
    let changed = diff.rows().iter().filter(|row| row.change != Change::Same).map(|row| (row.place().1, &*row.text));
    assert_eq!(changed.collect::<Vec<_>>(), [(3, "c"), (3, "C"), (4, "C2"), (5, "e"), (6, "E")]);
    assert_eq!(edit.placed_in("b\nC\nC2\nE\nE"), None);
    assert_eq!(edit.placed_in("rewritten"), None);
}

#[test]
fn a_proposed_edit_is_placed_in_its_file() {
    let arguments = json!({ "file_path": "a.rs", "old_string": "3", "new_string": "5", "replace_all": true });
    let proposal = started("edit", arguments).proposal().unwrap();
    let diff = proposal.diff(Some("a\nx = 3\nb\ny = 3\n"));
    let added = diff.rows().iter().filter(|row| row.change == Change::Added).map(|row| (row.new, &*row.text));
    assert_eq!(added.collect::<Vec<_>>(), [(2, "x = 5"), (4, "y = 5")]);
    assert!(!proposal.diff(Some("something else")).is_numbered());
    assert_eq!(with_visible_controls("ls\u{202e}\r\n\t好"), "ls\\u{202e}\\u{d}\n\t好");
}

#[test]
fn unknown_tools_and_broken_arguments_still_show_everything() {
    let call = finished("mcp__db__run", json!({ "limit": 5, "sql": "select 1" }), "one row", json!(null));
    assert_eq!((call.headline().target, call.text()), ("select 1".into(), "limit\n5\nsql\nselect 1\none row".into()));
    let broken = Call { arguments: r#"{"command": "ls"#.into(), ..started("bash", json!({})) };
    assert_eq!(broken.text(), r#"{"command": "ls"#);
}

#[test]
fn only_web_addresses_are_links() {
    let host =
        |url: &str| Source { url: url.into(), title: String::new(), snippet: String::new() }.host().map(String::from);
    assert_eq!(host("https://docs.rs@example.com/a@b").as_deref(), Some("example.com"));
    assert_eq!(host("javascript:alert(1)"), None);
}

#[test]
fn thinking_is_previewed_by_its_latest_sentence() {
    assert_eq!(latest_sentence("First. Is v1.2 it? Check the\n"), "Check the");
    assert_eq!(latest_sentence(&format!("{}。再看配置。", "先".repeat(500))), "再看配置");
}

fn any_json() -> impl Strategy<Value = Value> {
    let keys = "command|file_path|content|old_string|new_string|lines|diffs|files|matches|paths|total|offset|sources|todos|questions|plan|url|code";
    let leaf = prop_oneof![any::<i64>().prop_map(Value::from), "[a好\n\x1b\\[]{0,500}".prop_map(Value::from)];
    leaf.prop_recursive(3, 30, 8, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            3 => prop::collection::vec((keys, inner), 0..8).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(128))]
    #[test]
    fn any_call_has_a_short_headline_and_clean_output(
        name in "bash|run_code|read|edit|write|grep|glob|web_search|web_fetch|todo_write|present|ask_user_question|x",
        arguments in any_json(),
        meta in any_json(),
    ) {
        let call = finished(&name, arguments, "\x1b[1mout\n[exit code: 1]", meta);
        let headline = call.headline();
        prop_assert!(headline.target.len() < 410 && !headline.target.contains('\n'));
        prop_assert!(!call.text().contains("\x1b[1mout"));
    }
}
