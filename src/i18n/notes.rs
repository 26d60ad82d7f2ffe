use super::plural;

phrases! {
    add: "Add note", "添加注释";
    note: "Note", "注释";
    count(count: usize): "{count} note{s}" [s = plural(count)], "{count} 条注释";
    unfinished_count(count: usize): "{count} unfinished", "{count} 条未写完";
    card: "Note on this passage", "为这段内容写注释";
    placeholder: "Write a note, or leave empty to quote", "写下注释，留空则仅引用";
    keys_hint: "Enter to save", "按 Enter 保存";
    save: "Save note", "保存注释";
    edit(number: usize): "Edit note {number}", "编辑第 {number} 条注释";
    delete(number: usize): "Delete note {number}", "删除第 {number} 条注释";
    drop(number: usize): "Remove note {number}", "移除第 {number} 条注释";
    numbered(number: usize): "Note {number}", "第 {number} 条注释";
    discard_change: "Discard the unsaved change", "丢弃未保存的修改";
    resume: "Resume", "继续写";
    resume_note: "Resume unfinished note", "继续写未完成的注释";
    panel: "Pending notes", "待发送的注释";
    panel_hint: "Sent with your next message", "随下一条消息发送";
    clear: "Clear", "清空";
    go_to: "Go to this passage", "跳到原文";
    attach_again: "Attach again", "再次附上";
    unfold: "Show in full", "显示全文";
    show_more(count: usize): "Show {count} more", "显示其余 {count} 条";
    unfinished: "Unfinished, so it will not be sent.", "尚未写完，不会发送。";
    unsaved_change: "Has an unsaved change, which will not be sent.", "有未保存的修改，这部分不会发送。";
    file_changed: "The file changed and no longer has this text.", "文件已改动，这段文字已不在其中。";
    turn_removed: "An edit removed this passage.", "这段内容已因编辑而移除。";
    not_found: "That passage could not be found.", "找不到这段原文。";
    clipped: "A note covers one passage, so only this part is quoted.", "一条注释只针对一处内容，因此只引用了这一部分。";
    too_long(length: usize): "A quote can have up to 20,000 characters, and this selection has {length}. Select less.",
        "引用最多 20,000 个字符，而所选内容有 {length} 个，请少选一些。";
    deleted: "Note deleted", "已删除注释";
    discarded: "Unsaved text discarded", "已丢弃未保存的内容";
    cleared(count: usize): "{count} note{s} cleared" [s = plural(count)], "已清空 {count} 条注释";
}
