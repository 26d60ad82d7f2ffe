phrases! {
    code: "Code", "代码";
    copy_code: "Copy code", "复制代码";
    wrap_lines: "Wrap lines", "自动换行";
    table: "Table", "表格";
    formula: "Formula", "公式";
    bad_formula: "This formula could not be drawn", "无法显示此公式";
    task_done: "Done", "已完成";
    task_open: "Not done", "未完成";
    footnote(label: &str): "Footnote {label}", "脚注 {label}";
    back_from_footnote(label: &str): "Footnote {label}: back to the text", "脚注 {label}：返回正文";
    load_image(host: &str): "Load image from {host}", "从 {host} 加载图片";
    image_outside: "Image outside the workspace", "工作区之外的图片";
    image_failed: "Image could not be loaded", "图片加载失败";
    note: "Note", "说明";
    tip: "Tip", "提示";
    important: "Important", "重要";
    warning: "Warning", "警告";
    caution: "Caution", "注意";
}
