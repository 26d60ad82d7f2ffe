use super::{common, plural};
use crate::model::tools::{Call, Kind, Status, Tally};

phrases! {
    shell: "Run", "运行";
    script: "Script", "脚本";
    read: "Read", "读取";
    edit: "Edit", "编辑";
    write: "Write", "写入";
    grep: "Search", "搜索";
    glob: "Find files", "查找文件";
    web_search: "Search the web", "网页搜索";
    web_fetch: "Fetch", "获取网页";
    present: "Files for you", "交付文件";
    subagent: "Subagent", "子智能体";
    thinking: "Thinking", "正在思考";
    thought: "Thought", "思考过程";

    needs_approval: "Needs approval", "待批准";
    needs_answer: "Needs an answer", "待回答";
    background: "In the background", "后台运行";
    failed: "Failed", "失败";
    exited(code: i32): "Exit code {code}", "退出码 {code}";
    killed: "Killed", "已终止";
    timed_out: "Timed out", "已超时";
    rejected: "Rejected", "已拒绝";
    dismissed: "Dismissed", "已忽略";
    approved: "Approved", "已批准";
    not_approved: "Not approved", "未批准";
    unknown: "Outcome unknown", "结果未知";

    found(count: usize): "{count} result{s}" [s = plural(count)], "{count} 个结果";
    omitted(count: usize): "{count} more not listed", "另有 {count} 个未列出";
    written(kilobytes: usize): "{kilobytes} KB so far", "已生成 {kilobytes} KB";
    no_output: "No output", "没有输出";
    no_answer: "No answer", "未作答";
    your_feedback: "Your feedback", "你的意见";
    error_output: "stderr", "stderr";
    show_lines(count: usize): "Show all {count} lines", "展开全部 {count} 行";
    open_file(path: &str): "Open {path}", "打开 {path}";
    open_line(line: usize): "Open line {line}", "打开第 {line} 行";
    open_child: "Open transcript", "查看对话记录";

    commands(count: usize): "{count} command{s}" [s = plural(count)], "{count} 条命令";
    reads(count: usize): "{count} read{s}" [s = plural(count)], "{count} 次读取";
    edits(count: usize): "{count} edit{s}" [s = plural(count)], "{count} 次编辑";
    searches(count: usize): "{count} search{es}" [es = if count == 1 { "" } else { "es" }], "{count} 次搜索";
    subagents(count: usize): "{count} subagent{s}" [s = plural(count)], "{count} 个子智能体";
    steps(count: usize): "{count} step{s}" [s = plural(count)], "{count} 个步骤";
    other_steps(count: usize): "{count} more", "其他 {count} 步";
    retries(count: usize): "{count} retr{ies}" [ies = if count == 1 { "y" } else { "ies" }], "{count} 次重试";
    failures(count: usize): "{count} failed", "{count} 次失败";
    refusals(count: usize): "{count} rejected", "{count} 次被拒绝";
}

/// A tool with no view of its own goes by its name.
pub fn verb(tool: &str) -> &str {
    match Kind::of(tool) {
        Kind::Shell => shell(),
        Kind::Script => script(),
        Kind::Read => read(),
        Kind::Edit => edit(),
        Kind::Write => write(),
        Kind::Grep => grep(),
        Kind::Glob => glob(),
        Kind::WebSearch => web_search(),
        Kind::WebFetch => web_fetch(),
        Kind::Todos => common::todos(),
        Kind::Present => present(),
        Kind::Subagent => subagent(),
        Kind::Question => common::question(),
        Kind::Plan => common::plan(),
        Kind::Skill => common::skill(),
        Kind::Other => tool,
    }
}

/// Plain success goes without saying.
pub fn status(call: &Call) -> Option<String> {
    let phrase = match (call.status(), call.kind()) {
        (Status::Done, Kind::Plan) => approved(),
        (Status::Done | Status::Queued | Status::Running, _) => return None,
        (Status::Waiting, Kind::Question) => needs_answer(),
        (Status::Waiting, _) => needs_approval(),
        (Status::Background, _) => background(),
        (Status::Failed, _) => failed(),
        (Status::Exited(code), _) => return Some(exited(code)),
        (Status::Killed, _) => killed(),
        (Status::TimedOut, _) => timed_out(),
        (Status::Declined, Kind::Plan) => not_approved(),
        (Status::Declined, Kind::Question) => dismissed(),
        (Status::Declined, _) => rejected(),
        (Status::Stopped, _) => common::stopped(),
        (Status::Unknown, _) => unknown(),
    };
    Some(phrase.into())
}

/// What was done, such as "2 commands" and "1 edit".
pub fn work(tally: &Tally) -> Vec<String> {
    let counted = |count: usize, phrase: fn(usize) -> String| (count > 0).then(|| phrase(count));
    let named = [
        counted(tally.commands, commands),
        counted(tally.edits, edits),
        counted(tally.reads, reads),
        counted(tally.searches, searches),
        counted(tally.subagents, subagents),
    ];
    let mut work: Vec<_> = named.into_iter().flatten().collect();
    work.extend(counted(tally.others, if work.is_empty() { steps } else { other_steps }));
    work.extend(counted(tally.retries, retries));
    work
}
