use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;

fn questions() -> Vec<Question> {
    let request = json!({ "questions": [
        { "id": "db", "question": "Which?", "options": [{ "label": "SQLite (Recommended)" }, { "label": "Redis (hosted)" }] },
        { "id": "os", "question": "Where?", "multiSelect": true, "options": [{ "label": "Linux" }, { "label": "macOS" }] },
        { "id": "why", "question": "Why?" },
    ] });
    match Request::parse("user-questions/request", &request) {
        Some(Request::Questions(questions)) => questions,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_recommendation_is_marked_in_either_language() {
    for (value, label, recommended) in
        [("A (recommended) ", "A", true), ("甲（推荐）", "甲", true), ("B (hosted)", "B (hosted)", false)]
    {
        let choice = Choice::parse(&json!({ "label": value }));
        assert_eq!((choice.label.as_str(), choice.recommended), (label, recommended));
    }
}

#[test]
fn pages_are_answered_with_the_models_own_labels() {
    let questions = questions();
    let mut form = Form::new(&questions);
    assert_eq!(form.confirm(&questions), Advance::Turned);
    assert_eq!(form.confirm(&questions), Advance::Stayed);
    [1, 0, 1, 1, 7].into_iter().for_each(|choice| form.pick(&questions, choice));
    form.write(&questions, " BSD ".into());
    assert_eq!(form.confirm(&questions), Advance::Turned);
    let answers = json!([
        { "id": "db", "selected": ["SQLite (Recommended)"] },
        { "id": "os", "selected": ["Linux", "macOS"], "custom": "BSD" },
        { "id": "why", "selected": [] },
    ]);
    assert_eq!(form.skip(&questions), Advance::Finished(json!({ "kind": "result", "value": { "answers": answers } })));
}

#[test]
fn typing_gives_up_a_single_choice_but_picking_keeps_the_text() {
    let questions = questions();
    let mut form = Form::new(&questions);
    form.write(&questions, "Postgres".into());
    assert!(!form.is_picked(0));
    form.pick(&questions, 1);
    form.write(&questions, "Postgres later".into());
    form.confirm(&questions);
    form.back();
    assert!(form.is_picked(1));
    assert_eq!(form.text(), "Postgres later");
}

#[test]
fn a_plan_is_approved_without_feedback_and_sent_back_with_it() {
    let request = json!({ "questions": [{
        "id": "plan-review", "detail": "# Plan", "options": [{ "label": "Approve" }, { "label": "Keep planning" }],
        "intent": { "kind": "plan-review", "approve": "Approve", "callId": "call_1" },
    }] });
    let Some(Request::Plan(review)) = Request::parse("user-questions/request", &request) else { panic!("not a plan") };
    assert_eq!(review.approved()["value"]["answers"], json!([{ "id": "plan-review", "selected": ["Approve"] }]));
    let feedback = json!([{ "id": "plan-review", "selected": ["Keep planning"], "custom": "Shorter." }]);
    assert_eq!(review.sent_back("Shorter.")["value"]["answers"], feedback);
}

proptest! {
    #![proptest_config(seeded(128))]
    #[test]
    fn any_actions_give_one_valid_answer_a_question(actions in prop::collection::vec((0..5, 0..4usize), 0..30)) {
        let questions = questions();
        let mut form = Form::new(&questions);
        for (action, choice) in actions {
            let mut advance = Advance::Stayed;
            match action {
                0 => form.pick(&questions, choice),
                1 => form.write(&questions, " x".repeat(choice)),
                2 => advance = form.back(),
                3 => advance = form.skip(&questions),
                _ => advance = form.confirm(&questions),
            }
            prop_assert!(form.page() < questions.len());
            if let Advance::Finished(outcome) = advance {
                let answers = outcome["value"].list("answers");
                prop_assert_eq!(answers.len(), questions.len());
                prop_assert!(answers[0].list("selected").len() <= 1);
                prop_assert!(answers.iter().all(|answer| answer["custom"] != ""));
            }
        }
    }
}
