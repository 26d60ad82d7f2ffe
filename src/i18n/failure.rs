use crate::model::record::StorageError;
use crate::wire::Failure;

phrases! {
    offline: "DSH is not answering. Check that it is running.", "连不上 DSH，请确认它正在运行。";
    signed_out: "You are signed out. Open the link that DSH printed in its terminal.",
        "登录已失效，请打开 DSH 在终端里给出的链接。";
    forbidden: "DSH refuses requests from this address. Open it at its own address, or start it with --trusted-host.",
        "DSH 拒绝来自此地址的请求。请改用它自己的地址，或在启动时加上 --trusted-host。";
    missing: "This DSH does not have that feature.", "当前的 DSH 不提供此功能。";
    refused(message: &str, code: &str): "{message} ({code})", "{message}（{code}）";
    malformed(detail: &str): "DSH sent an answer that Margin cannot read: {detail}", "无法解析 DSH 的应答：{detail}";
    storage_blocked: "This browser blocks storage, so unsent work lasts only until you leave the page.",
        "浏览器禁用了本地存储，未发送的内容在离开页面后不会保留。";
    storage_full: "Browser storage is full, so your latest changes last only until you leave the page.",
        "浏览器存储已满，最新的改动在离开页面后不会保留。";
    storage_damaged: "A saved record is damaged and was skipped. A copy stays in browser storage.",
        "有一条保存的记录已损坏，已跳过；其副本仍保留在浏览器存储中。";
    storage_newer: "A saved record comes from a newer Margin and was skipped. It stays in browser storage.",
        "有一条记录由较新版本的 Margin 保存，已跳过；它仍保留在浏览器存储中。";
    copy_failed: "The browser did not allow copying.", "浏览器不允许复制。";
}

pub fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Offline => offline().into(),
        Failure::SignedOut => signed_out().into(),
        Failure::Forbidden => forbidden().into(),
        Failure::Missing => missing().into(),
        Failure::Refused { code, message, .. } => refused(message, code),
        Failure::Malformed(detail) => malformed(detail),
    }
}

pub fn describe_storage(error: StorageError) -> &'static str {
    match error {
        StorageError::Blocked => storage_blocked(),
        StorageError::Full => storage_full(),
        StorageError::Damaged => storage_damaged(),
        StorageError::Newer => storage_newer(),
    }
}
