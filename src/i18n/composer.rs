use super::{Language, language, plural};

phrases! {
    message: "Message", "消息";
    placeholder: "Ask anything. / for commands, @ for files", "输入消息，/ 调用命令，@ 引用文件";
    placeholder_running: "Queue a message, or steer this turn", "输入消息，可排队或插话";
    placeholder_plan: "Describe the task to plan", "描述要规划的任务";
    placeholder_archived: "This conversation is archived", "此对话已归档";
    archived: "Unarchive it to send a message.", "取消归档后才能发送消息。";
    subagent: "This is a subagent’s transcript. It can be read but not written to.", "这是子智能体的对话记录，只能查看，不能发送消息。";
    open_parent: "Back to its conversation", "返回所属对话";
    not_sent(cause: &str): "Not sent. {cause}", "未发送。{cause}";
    too_long(limit: &str): "A message holds {limit} of text at most. Attach the rest as a file.",
        "一条消息的文字不能超过 {limit}，请把其余内容作为文件添加。";
    no_images: "This model cannot read images. Choose another model, or remove them.", "当前模型不能识别图片，请更换模型或移除图片。";
    to_queue: "to queue", "排队";
    to_steer: "to steer", "插话";
    swap_keys: "Swap these two keys", "互换这两个按键";
    recalling: "Loading earlier messages…", "正在加载更早的消息…";
    pasted(number: usize, lines: &str): "[Paste {number}: {lines}]", "[粘贴 {number}：{lines}]";
    expand_paste: "Show in the box", "在输入框中展开";
    pasted_as_file: "That paste is very long, so it was attached as a file for the agent to read.",
        "粘贴的内容很长，已作为文件添加，供智能体读取。";

    unconfirmed: "Unconfirmed: DSH did not answer. Retrying never sends it twice.", "未确认：DSH 没有应答。重试不会重复发送。";
    dropped: "Not delivered: DSH dropped it before the agent read it.", "未送达：智能体还没读到，DSH 就将它移出了队列。";
    back_to_box: "Move to the message box", "放回输入框";
    discarded: "Message discarded", "已丢弃消息";

    queue: "Queued messages", "排队中的消息";
    queued(count: usize): "{count} queued", "{count} 条排队中";
    paused(count: usize): "Queue paused · {count} message{s} will run before your next one" [s = plural(count)],
        "队列已暂停 · {count} 条消息会先于新消息执行";
    resume: "Resume", "继续";
    cannot_resume: "These messages have attachments from another browser. Send any message to resume the queue.",
        "这些消息带有来自其他浏览器的附件。发送任意消息即可继续执行队列。";
    steering: "Waits for the next step", "将在下一步插入";
    steer: "Steer now", "立即插话";
    edit_queued: "Edit queued message", "编辑排队中的消息";
    remove_queued: "Remove queued message", "移除排队中的消息";
    removed_queued: "Removed from the queue", "已从队列移除";
    left_queue: "That message has already left the queue.", "这条消息已不在队列中。";
    edit_too_late: "That message left the queue while you edited it. Your version is in the message box.",
        "编辑期间这条消息已离开队列，你修改的内容已放入输入框。";
    attachment_count(count: usize): "{count} attachment{s}" [s = plural(count)], "{count} 个附件";

    suggestions: "Suggestions", "建议";
    conversation: "Conversation", "对话";

    model: "Model", "模型";
    effort: "Reasoning effort", "推理强度";
    permission: "Permissions", "权限";
    preset: "Agent preset", "智能体预设";
    full_access_title: "Allow full access?", "允许完全访问？";
    full_access_warning: "The agent will run commands and change files anywhere on the host, outside the sandbox and without asking.",
        "智能体将在沙箱之外运行命令、修改主机上的任何文件，且不再征求你的同意。";
    full_access_understood: "I understand the risk", "我已了解风险";
    full_access_allow: "Allow full access", "允许完全访问";

    leave_plan: "Leave plan mode", "退出计划模式";
    goal: "Goal", "目标";
    goal_round(round: usize, most: usize): "round {round} of {most}", "第 {round}/{most} 轮";
    goal_paused: "Paused", "已暂停";
    goal_blocked: "Blocked", "受阻";
    goal_complete: "Complete", "已完成";
    pause_goal: "Pause goal", "暂停目标";
    resume_goal: "Resume goal", "继续目标";
    clear_goal: "Clear goal", "清除目标";
    todos_done(done: usize, all: usize): "{done} of {all} done", "已完成 {done}/{all}";

    context: "Context", "上下文";
    context_used(percent: u64): "{percent}% of context", "上下文 {percent}%";
    tokens_of(used: &str, window: &str): "{used} of {window} tokens", "{used} / {window} token";
    system_prompt: "System prompt", "系统提示词";
    tools: "Tools", "工具";
    messages: "Messages", "消息";
    input_tokens: "Input so far", "累计输入";
    output_tokens: "Output so far", "累计输出";
    cache_hits: "Cache hits", "缓存命中";
    speed: "Speed", "速度";
    per_second(tokens: u64): "{tokens} tokens/s", "{tokens} token/秒";
    compact: "Compact now", "立即压缩";
}

/// Our wording for things that DSH names only by an id, or only in English.
pub struct Wording {
    pub name: &'static str,
    pub detail: &'static str,
}

type Row = (&'static str, [&'static str; 2], [&'static str; 2]);

fn look_up(rows: &[Row], id: &str) -> Option<Wording> {
    let (_, english, chinese) = rows.iter().find(|row| row.0 == id)?;
    let [name, detail] = *if language() == Language::English { english } else { chinese };
    Some(Wording { name, detail })
}

/// A command's `name` here is the hint for its arguments.
pub fn command(name: &str) -> Option<Wording> {
    const ROWS: &[Row] = &[
        ("clear", ["", "Archive this conversation and start afresh"], ["", "归档当前对话并新建一个"]),
        ("compact", ["", "Summarise older history to free context"], ["", "压缩较早的历史，腾出上下文"]),
        ("export", ["", "Download the log as a ZIP file"], ["", "导出对话日志（ZIP）"]),
        ("feedback", ["text", "Record feedback on this conversation"], ["内容", "记录对此对话的反馈"]),
        ("file", ["", "Attach images or files"], ["", "添加图片或文件"]),
        ("goal", ["objective", "Keep working until a goal is met"], ["目标", "设定目标，持续工作直到完成"]),
        (
            "message-edit",
            ["list | edit", "Edit a message in another conversation"],
            ["list | edit", "编辑其他对话中的消息"],
        ),
        ("model", ["", "Choose the model"], ["", "选择模型"]),
        ("permission", ["", "Choose what the agent may change"], ["", "选择智能体的权限"]),
        ("plan", ["task | off", "Agree on a plan before any change"], ["任务 | off", "先商定计划，再动手"]),
        (
            "qa",
            ["fresh | follow", "Ask each question from a clean context"],
            ["fresh | follow", "问答模式：每个问题使用全新上下文"],
        ),
    ];
    look_up(ROWS, name)
}

/// An effort, a permission preset or an agent preset.
pub fn choice(id: &str) -> Option<Wording> {
    const ROWS: &[Row] = &[
        ("off", ["No reasoning", "Answers at once"], ["不推理", "直接作答"]),
        ("low", ["Low", "Quick, for routine work"], ["低", "较快，适合常规任务"]),
        ("high", ["High", "Thorough, for most work"], ["高", "较周全，适合多数任务"]),
        ("max", ["Max", "Slowest, for the hardest problems"], ["最高", "最慢，适合最难的问题"]),
        ("read-only", ["Read only", "Asks before any change"], ["只读", "任何修改都先征求同意"]),
        (
            "workspace-write",
            ["Workspace", "Changes files here, asks for anything else"],
            ["工作区可写", "可修改工作区，其余先征求同意"],
        ),
        ("danger-full-access", ["Full access", "No sandbox, and never asks"], ["完全访问", "不用沙箱，也不再询问"]),
        ("standard", ["Standard", "All the usual tools"], ["标准", "包含全部常用工具"]),
        ("ptc", ["Code mode", "Calls its tools from programs it writes"], ["代码模式", "通过编写程序来调用工具"]),
        ("minimal", ["Minimal", "A short prompt and few tools"], ["精简", "简短的提示词和少量工具"]),
        ("cordis", ["Plugin author", "For extending DSH itself"], ["插件开发", "用于扩展 DSH 本身"]),
        ("margin-qa", ["Q&A", "Each question from a clean context"], ["问答", "每个问题使用全新上下文"]),
    ];
    look_up(ROWS, id)
}

/// A count of tokens, short enough to compare at a glance.
pub fn tokens(count: u64) -> String {
    match count {
        ..1_000 => count.to_string(),
        1_000..10_000 => format!("{}.{}k", count / 1_000, count % 1_000 / 100),
        10_000..1_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}.{}M", count / 1_000_000, count % 1_000_000 / 100_000),
    }
}
