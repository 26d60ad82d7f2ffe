use super::{Language, language, plural};
use crate::model::keys::{Command, Group};

phrases! {
    palette_prompt: "Go to a conversation or run a command", "跳转到对话，或执行命令";
    commands: "Commands", "命令";
    conversations: "Conversations", "对话";
    nothing_fits: "Nothing matches", "没有匹配项";
    or: "or", "或";

    find: "Find in conversation", "在对话中查找";
    open_find: "Find", "查找";
    close_find: "Close find", "关闭查找";
    no_matches: "No matches", "无匹配项";
    match_count(position: usize, total: usize): "{position} of {total}", "{position} / {total}";
    loading_history: "Loading earlier turns", "正在加载更早的轮次";
    partly_searched(cause: &str): "Earlier turns were not searched. {cause}", "未能查找更早的轮次。{cause}";

    outline: "Outline", "大纲";
    turns(count: usize): "{count} turn{s}" [s = plural(count)], "共 {count} 轮";
    no_prompt: "No typed message", "无文字消息";
    pending_notes(count: usize): "{count} pending note{s}" [s = plural(count)], "{count} 条待发送的注释";
    link_copied: "Link copied", "已复制链接";
    linked_turn_gone: "The linked turn is no longer part of this conversation.", "链接指向的那一轮已不在此对话中。";

    reply_copied: "Reply copied", "已复制回答";
    message_copied: "Message copied", "已复制消息";
    nothing_to_copy: "This turn has nothing to copy.", "这一轮没有可复制的内容。";
    nothing_selected: "Select some text first.", "请先选中一段文字。";

    hint_messages: "messages", "切换消息";
    hint_paragraphs: "paragraphs", "选择段落";
    hint_note: "note", "注释";
    hint_edit: "edit", "编辑";
    hint_composer: "write", "输入";
    hint_keys: "all keys", "全部快捷键";
}

fn in_language([english, chinese]: [&'static str; 2]) -> &'static str {
    if language() == Language::Chinese { chinese } else { english }
}

pub fn group(group: Group) -> &'static str {
    in_language(match group {
        Group::App => ["Anywhere", "全局"],
        Group::Conversation => ["In a conversation", "对话中"],
        Group::Browse => ["In the transcript", "浏览对话记录"],
        Group::Turn => ["On the current turn", "针对当前轮"],
        Group::Composer => ["In the message box", "输入框中"],
    })
}

pub fn command(command: Command) -> &'static str {
    in_language(command_names(command))
}

/// In English and in Chinese: the palette answers to both.
pub fn command_names(command: Command) -> [&'static str; 2] {
    match command {
        Command::Palette => ["Commands and conversations", "命令与对话"],
        Command::Shortcuts => ["Keyboard shortcuts", "键盘快捷键"],
        Command::NewConversation => ["New conversation", "新建对话"],
        Command::FilterConversations => ["Filter conversations", "筛选对话"],
        Command::AddWorkspace => ["Add workspace", "添加工作区"],
        Command::ToggleSidebar => ["Show or hide the sidebar", "显示或隐藏侧栏"],
        Command::LightTheme => ["Light theme", "浅色主题"],
        Command::DarkTheme => ["Dark theme", "深色主题"],
        Command::SystemTheme => ["System theme", "主题跟随系统"],
        Command::SwitchLanguage => ["Switch language to 中文", "切换语言为 English"],

        Command::SwitchFocus => ["Move between message box and transcript", "在输入框与对话记录间切换"],
        Command::Stop => ["Stop the agent", "停止智能体"],
        Command::GoToRequest => ["Go to the waiting request", "转到待处理的请求"],
        Command::Find => ["Find in conversation", "在对话中查找"],
        Command::NextMatch => ["Next match", "下一个匹配项"],
        Command::PreviousMatch => ["Previous match", "上一个匹配项"],
        Command::NoteSelection => ["Note the selected text", "为选中文字添加注释"],
        Command::ShowNotes => ["Show pending notes", "查看待发送的注释"],
        Command::ToggleDocuments => ["Show or hide the document pane", "显示或隐藏文档面板"],
        Command::Rename => ["Rename conversation", "重命名对话"],
        Command::Fork => ["Fork conversation", "从此对话创建分支"],
        Command::Archive => ["Archive or unarchive conversation", "归档或取消归档对话"],
        Command::Pin => ["Pin or unpin conversation", "置顶或取消置顶对话"],
        Command::Export => ["Export conversation", "导出对话"],
        Command::ChooseModel => ["Choose model", "选择模型"],
        Command::ChooseEffort => ["Choose reasoning effort", "选择推理强度"],
        Command::TogglePlan => ["Turn plan mode on or off", "开启或关闭计划模式"],
        Command::ChoosePermission => ["Choose permissions", "选择权限"],
        Command::Attach => ["Attach files", "添加附件"],
        Command::ToggleQa => ["Turn Q&A mode on or off", "开启或关闭问答模式"],

        Command::PreviousMessage => ["Your previous message", "我的上一条消息"],
        Command::NextMessage => ["Your next message", "我的下一条消息"],
        Command::FirstMessage => ["Go to the first message", "跳到第一条消息"],
        Command::LiveTail => ["Go to the latest", "跳到最新内容"],
        Command::ScrollDown => ["Scroll down a page", "向下翻页"],
        Command::ScrollUp => ["Scroll up a page", "向上翻页"],
        Command::NextControl => ["Next button or link in the message", "消息内的下一个按钮或链接"],
        Command::PreviousControl => ["Previous button or link", "上一个按钮或链接"],
        Command::Outline => ["Open the outline", "打开大纲"],

        Command::Edit => ["Edit your message", "编辑我的消息"],
        Command::Regenerate => ["Regenerate the reply", "重新生成回答"],
        Command::CopyReply => ["Copy the reply", "复制回答"],
        Command::CopyMessage => ["Copy your message", "复制我的消息"],
        Command::Fold => ["Fold or unfold the steps", "折叠或展开步骤"],
        Command::NextParagraph => ["Select the next paragraph", "选中下一段"],
        Command::PreviousParagraph => ["Select the previous paragraph", "选中上一段"],
        Command::Note => ["Note a paragraph", "为段落添加注释"],
        Command::CopyLink => ["Copy a link to this turn", "复制这一轮的链接"],
        Command::ForkTurn => ["Fork from this turn", "从这一轮创建分支"],

        Command::Send => ["Send, or queue while running", "发送；运行中则排队"],
        Command::BreakLine => ["New line", "换行"],
        Command::Steer => ["Steer the running turn", "在运行中插话"],
        Command::RecallEarlier => ["Recall an earlier input", "调出更早的输入"],
        Command::RecallLater => ["Recall a later input", "调出较新的输入"],
    }
}
