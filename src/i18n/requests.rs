use super::{Language, language, plural};
use crate::model::requests::Approval;
use crate::model::tools::Kind;

phrases! {
    allow_command: "Run this command?", "要运行这条命令吗？";
    allow_script: "Run this script?", "要运行这段脚本吗？";
    allow_edit: "Edit this file?", "要修改这个文件吗？";
    allow_write: "Write this file?", "要写入这个文件吗？";
    allow_tool(tool: &str): "Use {tool}?", "要使用 {tool} 吗？";
    allow: "Allow", "允许";
    reject: "Reject", "拒绝";
    reason: "Reason for rejecting", "拒绝理由";
    reason_hint: "To reject with a reason, type it here", "如需说明拒绝理由，请写在这里";
    details: "What would be done", "将要执行的内容";
    details_missing: "The details of this call are not in the transcript.", "对话记录中没有这次调用的详情。";
    in_directory(path: &str): "In {path}", "目录：{path}";
    whole_file: "Creates the file, or replaces all of it", "新建文件，或覆盖其全部内容";
    everywhere: "Every occurrence", "替换全部匹配";

    page(page: usize, pages: usize): "{page} of {pages}", "第 {page} / {pages} 题";
    choose_any: "Choose any", "可多选";
    recommended: "Recommended", "推荐";
    answer: "Your answer", "你的回答";
    answer_hint: "Type your answer", "输入你的回答";
    other_hint: "Or type your own answer", "或输入其他回答";
    answer_needed: "Choose or type an answer, or skip.", "请选择或输入回答，也可以跳过。";
    back: "Back", "上一题";
    next: "Next", "下一题";
    skip: "Skip", "跳过";
    submit: "Submit", "提交";

    review_plan: "Review the plan", "审阅计划";
    approve: "Approve", "批准";
    keep_planning: "Keep planning", "继续规划";
    feedback: "Feedback", "修改意见";
    feedback_hint: "What should change? You can also add notes to the plan", "需要怎么改？也可以直接给计划添加注释";
    with_notes(count: usize): "Keep planning sends your {count} note{s} on this plan" [s = plural(count)],
        "“继续规划”会带上你对此计划的 {count} 条注释";

    more_waiting(count: usize): "{count} more waiting", "还有 {count} 项待处理";
    approval_arrived: "The agent needs your approval.", "智能体需要你的批准。";
    question_arrived: "The agent has a question.", "智能体有问题要问你。";
    plan_arrived: "A plan is ready for your review.", "有一份计划等你审阅。";
    handed_back: "Text you typed on a request was not sent. It is now in the message box.",
        "你在请求卡片上输入的内容没有发出，已放到输入框中。";
}

pub fn title(approval: &Approval) -> String {
    match Kind::of(&approval.tool) {
        Kind::Shell => allow_command().into(),
        Kind::Script => allow_script().into(),
        Kind::Edit => allow_edit().into(),
        Kind::Write => allow_write().into(),
        _ => allow_tool(&approval.tool),
    }
}

/// DSH names the permission it asks for by its id.
pub fn host_reason(approval: &Approval) -> String {
    let (reason, space) = match language() {
        Language::English => (&approval.reason_en, " "),
        Language::Chinese => (&approval.reason_zh, ""),
    };
    let name = |id| super::composer::choice(id).map_or(id, |wording| wording.name);
    ["danger-full-access", "workspace-write"].iter().fold(reason.clone(), |reason, id| {
        reason.replacen(&format!(" {id} "), &format!("{space}{}{space}", name(id)), 1)
    })
}
