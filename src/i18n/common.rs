use super::plural;

phrases! {
    cancel: "Cancel", "取消";
    close: "Close", "关闭";
    copy: "Copy", "复制";
    copied: "Copied", "已复制";
    delete: "Delete", "删除";
    discard: "Discard", "丢弃";
    dismiss: "Dismiss", "忽略";
    loading: "Loading…", "正在加载…";
    retry: "Retry", "重试";
    save: "Save", "保存";
    send: "Send", "发送";
    stop: "Stop", "停止";
    undo: "Undo", "撤销";
    lines(count: usize): "{count} line{s}" [s = plural(count)], "{count} 行";
}
