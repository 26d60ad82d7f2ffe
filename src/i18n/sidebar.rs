use crate::model::directory::Age;

phrases! {
    conversations: "Conversations", "对话列表";
    new_conversation: "New conversation", "新建对话";
    new_in(place: &str): "New conversation in {place}", "在 {place} 中新建对话";
    untitled: "Untitled", "未命名对话";
    filter: "Filter conversations", "筛选对话";
    no_match: "No conversation has that in its title.", "没有标题匹配的对话。";
    show_more(count: usize): "Show {count} more", "再显示 {count} 个";
    pinned: "Pinned", "置顶";
    archived: "Archived", "已归档";
    waiting: "Needs you", "等你处理";
    unseen: "Ended while you were away", "已结束，尚未查看";
    draft: "Draft", "草稿";
    actions: "Conversation actions", "对话操作";
    rename: "Rename", "重命名";
    title: "Title", "标题";
    pin: "Pin", "置顶";
    unpin: "Unpin", "取消置顶";
    fork: "Fork", "创建分支";
    fork_title(title: &str): "{title} (fork)", "{title}（分支）";
    export: "Export", "导出";
    archive: "Archive", "归档";
    archived_notice(title: &str): "Archived “{title}”", "已归档“{title}”";
    stop_before_archiving: "The agent is still working. Stop it, then archive.", "智能体还在运行，请先停止再归档。";
    add_workspace: "Add workspace", "添加工作区";
    show_sidebar: "Show sidebar", "显示侧栏";
    hide_sidebar: "Hide sidebar", "隐藏侧栏";
    settings: "Settings", "设置";
    theme: "Theme", "主题";
    system: "Match the system", "跟随系统";
    light: "Light", "浅色";
    dark: "Dark", "深色";
    language: "Language", "语言";
    browser_language: "Match the browser", "跟随浏览器";
    api_key: "API key…", "API 密钥…";
    official_ui: "Official UI", "官方界面";
    official_ui_detail: "Providers, plugins and the terminal", "服务商、插件与终端";
    now: "now", "刚刚";
    minutes(count: u32): "{count}m", "{count} 分钟前";
    hours(count: u32): "{count}h", "{count} 小时前";
    days(count: u32): "{count}d", "{count} 天前";
    months(count: u32): "{count}mo", "{count} 个月前";
    years(count: u32): "{count}y", "{count} 年前";
}

pub fn age(age: Age) -> String {
    match age {
        Age::Now => now().into(),
        Age::Minutes(count) => minutes(count),
        Age::Hours(count) => hours(count),
        Age::Days(count) => days(count),
        Age::Months(count) => months(count),
        Age::Years(count) => years(count),
    }
}
