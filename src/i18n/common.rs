//! Phrases that several areas share.

use super::plural;

phrases! {
    cancel: "Cancel", "取消";
    close: "Close", "关闭";
    copy: "Copy", "复制";
    copied: "Copied", "已复制";
    delete: "Delete", "删除";
    discard: "Discard", "丢弃";
    dismiss: "Dismiss", "忽略";
    retry: "Retry", "重试";
    save: "Save", "保存";
    send: "Send", "发送";
    show_all: "Show all", "展开全部";
    show_less: "Show less", "收起";
    stop: "Stop", "停止";
    unarchive: "Unarchive", "取消归档";
    undo: "Undo", "撤销";

    loading: "Loading…", "正在加载…";
    running: "Running", "运行中";
    searching: "Searching…", "正在查找…";
    sending: "Sending…", "正在发送…";
    stopped: "Stopped", "已停止";
    todo_pending: "To do", "未开始";
    todo_active: "In progress", "进行中";
    todo_done: "Done", "已完成";

    image: "Image", "图片";
    plan: "Plan", "计划";
    question: "Question", "提问";
    skill: "Skill", "技能";
    todos: "To-dos", "待办";
    your_message: "Your message", "你的消息";
    lines(count: usize): "{count} line{s}" [s = plural(count)], "{count} 行";
}
