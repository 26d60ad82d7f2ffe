//! What the agent asks of the user, and the answers the host understands.

mod form;
#[cfg(test)]
mod tests;

pub use form::{Advance, Form};
use serde_json::{Value, json};

use super::json::Fields;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Approval(Approval),
    Questions(Vec<Question>),
    Plan(PlanReview),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Approval {
    pub tool: String,
    pub call_id: String,
    pub reason_en: String,
    pub reason_zh: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    id: String,
    pub header: String,
    pub text: String,
    /// Markdown.
    pub detail: String,
    pub choices: Vec<Choice>,
    pub multiple: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// As the model wrote it, and as it is sent back.
    value: String,
    pub label: String,
    pub description: String,
    pub recommended: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlanReview {
    question_id: String,
    call_id: String,
    /// Markdown.
    pub plan: String,
    approve: String,
    revise: Option<String>,
}

impl Request {
    pub fn parse(event: &str, request: &Value) -> Option<Self> {
        match (event, request.list("questions")) {
            ("approval/request", _) => Some(Self::Approval(Approval::parse(request))),
            ("user-questions/request", [only]) if only["intent"].text("kind") == "plan-review" => {
                Some(Self::Plan(PlanReview::parse(only)))
            }
            ("user-questions/request", all) => Some(Self::Questions(all.iter().map(Question::parse).collect())),
            _ => None,
        }
    }
}

impl Approval {
    fn parse(request: &Value) -> Self {
        let reason =
            |language| request["displayReason"][language].as_str().unwrap_or(request.text("reason")).to_owned();
        let (tool, call_id) = (request.string("toolName"), request.string("callId"));
        Self { tool, call_id, reason_en: reason("en"), reason_zh: reason("zh") }
    }
}

impl Question {
    fn parse(question: &Value) -> Self {
        Self {
            id: question.string("id"),
            header: question.string("header"),
            text: question.string("question"),
            detail: question.string("detail"),
            choices: question.list("options").iter().map(Choice::parse).collect(),
            multiple: question["multiSelect"] == true,
        }
    }
}

impl Choice {
    fn parse(option: &Value) -> Self {
        let value = option.string("label");
        let bracketed = value.trim_end().strip_suffix([')', '）']).and_then(|rest| rest.rsplit_once(['(', '（']));
        let marked = bracketed.filter(|(_, mark)| mark.eq_ignore_ascii_case("recommended") || *mark == "推荐");
        let label = marked.map_or(value.as_str(), |(label, _)| label.trim_end()).to_owned();
        Self { recommended: marked.is_some(), label, description: option.string("description"), value }
    }
}

impl PlanReview {
    fn parse(question: &Value) -> Self {
        let approve = question["intent"].string("approve");
        Self {
            question_id: question.string("id"),
            call_id: question["intent"].string("callId"),
            plan: question.string("detail"),
            revise: question
                .list("options")
                .iter()
                .map(|option| option.string("label"))
                .find(|label| *label != approve),
            approve,
        }
    }

    /// What notes on the plan are attached to.
    pub fn passage(&self) -> String {
        format!("plan:{}", self.call_id)
    }

    pub fn approved(&self) -> Value {
        answered(vec![answer(&self.question_id, vec![&self.approve], "")])
    }

    pub fn sent_back(&self, feedback: &str) -> Value {
        answered(vec![answer(&self.question_id, self.revise.as_deref().into_iter().collect(), feedback)])
    }
}

pub fn allowed() -> Value {
    json!({ "kind": "result", "value": "allowed-once" })
}

pub fn rejected() -> Value {
    json!({ "kind": "result", "value": "rejected" })
}

pub fn dismissed() -> Value {
    let error =
        json!({ "name": "UserQuestionError", "message": "The user dismissed the question.", "code": "ASK_CANCELLED" });
    json!({ "kind": "rejected", "error": error })
}

fn answered(answers: Vec<Value>) -> Value {
    json!({ "kind": "result", "value": { "answers": answers } })
}

fn answer(id: &str, selected: Vec<&str>, custom: &str) -> Value {
    // The host takes even an empty `custom` as an answer, and it would block a plan's approval.
    match custom.trim() {
        "" => json!({ "id": id, "selected": selected }),
        custom => json!({ "id": id, "selected": selected, "custom": custom }),
    }
}
