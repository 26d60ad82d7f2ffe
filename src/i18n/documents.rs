use super::plural;

phrases! {
    documents: "Documents", "文档";
    open_documents: "Open documents", "已打开的文档";
    files: "Files", "文件";
    close_pane: "Close documents", "关闭文档面板";
    close_tab: "Close tab", "关闭标签页";
    resize: "Resize documents", "调整文档面板宽度";
    empty_workspace: "This workspace has no files yet.", "这个工作区还没有文件。";
    folder_cut: "Too many entries: DSH lists only some.", "条目过多，DSH 只列出了一部分。";
    source: "Source", "源代码";
    download: "Download", "下载";
    outside: "Outside the workspace", "工作区之外";
    empty_file: "This file is empty.", "这是一个空文件。";
    not_found: "This file does not exist. It will appear here if it is created.", "文件不存在。创建之后会显示在这里。";
    not_text: "This file is not UTF-8 text, so it has no preview.", "这个文件不是 UTF-8 文本，无法预览。";
    not_a_file: "This is a folder or a symbolic link, not a regular file.", "这是文件夹或符号链接，不是普通文件。";
    not_allowed: "DSH is not allowed to read this file.", "DSH 没有读取这个文件的权限。";
    too_large(limit: u64): "This file is larger than {limit} MB, the limit for its preview.",
        "文件超过 {limit} MB 的预览上限。";
    bad_image: "This file is not an image that the browser can show.", "浏览器无法把这个文件显示为图片。";
    bad_pdf(detail: &str): "This PDF cannot be shown: {detail}", "无法显示这个 PDF：{detail}";
    page(number: usize): "Page {number}", "第 {number} 页";
    page_number: "Page", "页码";
    zoom_in: "Zoom in", "放大";
    zoom_out: "Zoom out", "缩小";
    line_cut(count: usize): " … {count} more character{s}" [s = plural(count)], " ……另有 {count} 个字符";
    changed_files: "Changed files", "改动的文件";
    files_changed(count: usize): "{count} file{s} changed" [s = plural(count)], "改动了 {count} 个文件";
    show_all(count: usize): "Show all {count}", "显示全部 {count} 个";
    show_fewer: "Show fewer", "收起";
    unlisted(count: usize): "DSH left {count} more out of this list.", "另有 {count} 个文件未被 DSH 列出。";
    changes_gone: "DSH no longer has this turn’s file changes. It keeps them only until it restarts.",
        "DSH 已不再保留这一轮的文件改动（重启后即清除）。";
    changes_failed(cause: &str): "The changed files did not load. {cause}", "未能加载改动的文件。{cause}";
    changes_in(name: &str): "Changes in {name}", "{name} 的改动";
    counts(added: usize, removed: usize): "{added} added, {removed} removed", "新增 {added} 行，删除 {removed} 行";
    created: "New file", "新文件";
    deleted: "Deleted", "已删除";
    binary_diff: "This file is not text, so it has no diff.", "这个文件不是文本，没有可显示的差异。";
    oversized_diff: "This file is too large for DSH to compare.", "文件过大，DSH 无法比较。";
    no_changed_lines: "The text is the same. At most line endings, a BOM or the final newline differ.", "文字没有变化，至多是换行符、BOM 或末尾换行不同。";
    side_by_side: "Side by side", "并排显示";
    open_file: "Open file", "打开文件";
    previous_file: "Previous file", "上一个文件";
    next_file: "Next file", "下一个文件";
}
