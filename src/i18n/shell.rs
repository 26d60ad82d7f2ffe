phrases! {
    transcript: "Transcript", "对话记录";
    jump_to_latest: "Jump to the latest", "回到最新";
    reconnecting: "Reconnecting to DSH…", "正在重新连接 DSH…";
    host_down: "DSH is not answering. Margin will reconnect by itself, and keeps what you type.",
        "连不上 DSH。恢复后会自动重连，你输入的内容都会保留。";
    crashed: "Margin hit an error and stopped. Your draft and notes are saved.", "Margin 遇到错误，已停止运行。草稿和注释都已保存。";
    reload: "Reload", "刷新页面";
    not_found: "This conversation does not exist on this DSH.", "当前的 DSH 上没有这个对话。";
    cannot_open(cause: &str): "This conversation could not be opened: {cause}", "无法打开此对话：{cause}";
    cannot_page(cause: &str): "Earlier turns did not load: {cause}", "更早的轮次加载失败：{cause}";
    empty_title(place: &str): "What shall we do in {place}?", "要在 {place} 里做点什么？";
    tip_note: "Select any passage to write a note on it", "选中任意一段文字，即可写注释";
    tip_edit: "Edit an earlier message to go on from there", "编辑之前的消息，从那里重新开始";
    tip_keys: "Press Ctrl+K or ⌘K to see every command", "按 Ctrl+K 或 ⌘K 查看全部命令";
    welcome_title: "Welcome to Margin", "欢迎使用 Margin";
    welcome_body: "Choose the folder the agent should work in.", "先选择一个文件夹，作为智能体的工作区。";
    subagent_of(title: &str): "Subagent of {title}", "“{title}”的子智能体";
    key_title: "Add your DeepSeek API key", "填写 DeepSeek API 密钥";
    key_body: "DSH needs a key before the agent can answer. It is stored by DSH, never in this browser.",
        "智能体需要密钥才能回答。密钥由 DSH 保存，不会留在浏览器里。";
    key_label: "API key", "API 密钥";
    other_providers: "Use another provider", "使用其他服务商";
    workspace_path: "Folder", "文件夹";
    parent_folder: "Parent folder", "上一级";
    no_folders: "No folders inside", "没有子文件夹";
    use_folder: "Use this folder", "使用此文件夹";
}
