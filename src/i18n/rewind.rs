use super::{failure, plural};
use crate::model::rewind::Trouble;

phrases! {
    edit_message: "Edit message", "编辑消息";
    regenerate: "Regenerate", "重新生成";
    send_as_branch: "Send as branch", "作为分支发送";
    branch_hint: "Keep this conversation as it is, and send the edit in a new one", "保留当前对话，在新对话中发送修改后的消息";
    send_hint: "Ctrl+Enter or ⌘+Enter", "Ctrl+Enter 或 ⌘+Enter";
    steer: "Steer", "插话";
    steer_hint: "Sent while the agent was working", "在智能体工作期间发送";
    view_image(name: &str): "View {name}", "查看 {name}";

    replaces_reply: "Sending replaces the reply.", "发送后将替换原回答。";
    removes_turns(count: usize): "Sending replaces the reply and removes {count} later turn{s}." [s = plural(count)],
        "发送后将替换原回答，并移除之后的 {count} 轮对话。";
    between_sentences: " ", "";
    stops_agent: "Sending stops the agent, which is still running.", "智能体仍在运行，发送后会将其停止。";
    files_stay: "Changed files are not restored:", "已改动的文件不会还原：";
    any_files_stay: "Files are not restored.", "文件不会还原。";
    more_files(count: usize): "and {count} more", "及另外 {count} 个";
    edit_discarded: "Edit discarded", "已丢弃修改";
    left_unsent: "An edit was not confirmed. It is kept in its conversation.", "有一处修改未得到确认，已保留在原对话中。";
    unsent_edit: "Unsent edit", "未发送的修改";
    queue_handed_back: "The queued messages did not run. Their text is back in the message box.",
        "排队中的消息未执行，其文字已放回输入框。";
    turns_set_aside(count: usize): "{count} later turn{s} can still be read in the previous version." [s = plural(count)],
        "之后的 {count} 轮对话仍可在上一个版本中查看。";
    interrupted: "This edit was saved, but it has no reply yet.", "修改已保存，但还没有得到回答。";

    stale: "This message has since been edited or removed. It can still be sent as a branch.",
        "这条消息已被修改或移除，仍可作为分支发送。";
    compacted: "This message has been compacted into a summary, so it can only be sent as a branch.",
        "这条消息已被压缩进摘要，只能作为分支发送。";
    isolated: "Q&A mode has dropped this message’s context, so it can only be sent as a branch.",
        "问答模式已清除这条消息的上下文，只能作为分支发送。";
    archived: "This conversation is archived. Unarchive it, or send the edit as a branch.",
        "对话已归档。请先取消归档，或作为分支发送。";
    subagent: "A subagent’s conversation cannot be edited.", "子智能体的对话不能编辑。";
    busy: "The conversation is being compacted. Try again in a moment.", "对话正在压缩，请稍后再试。";
    no_plugin: "Editing, branches and Q&A mode need Margin’s plugin. Install it with “dsh plugin --profile web add /path/to/dsh-margin.tgz”, then restart DSH.",
        "编辑、分支和问答模式需要 Margin 插件。请运行“dsh plugin --profile web add /path/to/dsh-margin.tgz”安装，然后重启 DSH。";
    other_plugin(theirs: &str, ours: &str):
        "DSH has dsh-margin {theirs}, which does not work with this page ({ours}). Reload the page; if that does not help, install dsh-margin {ours} and restart DSH.",
        "DSH 上的 dsh-margin {theirs} 与本页面（{ours}）不兼容。请刷新页面；若仍不行，请安装 dsh-margin {ours} 并重启 DSH。";
    unconfirmed: "DSH did not answer. Your edit is kept, and sending it again is safe.",
        "DSH 没有应答。修改已保留，可以放心重新发送。";

    previous_version: "Previous version", "上一个版本";
    next_version: "Next version", "下一个版本";
    version_of(number: usize, count: usize): "Version {number} of {count}", "第 {number} 版，共 {count} 版";
    earlier_version: "Earlier version", "较早的版本";
    outside_context: "Earlier version, outside the model’s context", "较早的版本，不在模型的上下文中";
    continue_from_here: "Continue from here", "从这里继续";
    continue_hint: "Open this version as a new conversation", "将此版本作为新对话打开";
    back_to_latest: "Back to latest", "回到最新版本";

    branched_from(title: &str): "Branched from {title}", "分支来源：{title}";
    branch_named(title: &str): "Branch: {title}", "分支：{title}";
    branches(count: usize): "{count} branch{es}" [es = if count == 1 { "" } else { "es" }], "{count} 个分支";

    qa: "Q&A", "问答";
    qa_mode: "Q&A mode", "问答模式";
    qa_hint: "Ask each question from a clean context", "每个问题都使用全新上下文";
    qa_fresh: "Q&A mode is on: each question starts from a clean context.", "问答模式已开启：每个问题都使用全新上下文。";
    qa_follow: "Q&A mode is off: context builds up from the last exchange. Earlier ones do not come back.",
        "问答模式已关闭：上下文从上一轮问答起累积，更早的内容不会恢复。";
    not_in_context: "The model no longer sees this exchange", "模型已看不到这轮对话";
    context_starts: "The model sees nothing above this line", "模型看不到这条线以上的内容";
}

/// The plugin's answer to `/qa`, which is in English, in the reader's language.
pub fn qa_outcome(answer: &str) -> String {
    match answer.split(':').next() {
        Some("Q&A mode is fresh") => qa_fresh(),
        Some("Q&A mode is follow") => qa_follow(),
        _ => answer,
    }
    .into()
}

pub fn describe(trouble: &Trouble) -> String {
    match trouble {
        Trouble::Stale => stale().into(),
        Trouble::Compacted => compacted().into(),
        Trouble::Isolated => isolated().into(),
        Trouble::Archived => archived().into(),
        Trouble::Subagent => subagent().into(),
        Trouble::Busy => busy().into(),
        Trouble::NoPlugin => no_plugin().into(),
        Trouble::OtherPlugin(version) => other_plugin(version, env!("CARGO_PKG_VERSION")),
        Trouble::Other(cause) => failure::describe(cause),
    }
}
