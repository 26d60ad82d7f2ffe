use crate::model::composer::attachments::{
    LARGEST_FILE, LARGEST_IMAGE, LARGEST_IMAGE_TOTAL, MOST_ATTACHMENTS, MOST_IMAGES, Refusal,
};

phrases! {
    attach: "Attach", "添加附件";
    attach_hint: "Attach images or files", "添加图片或文件";
    drop_here: "Drop to attach", "松开即可添加附件";
    remove(name: &str): "Remove {name}", "移除 {name}";
    upload_again(name: &str): "Upload {name} again", "重新上传 {name}";
    uploading(name: &str): "Uploading {name}", "正在上传 {name}";
    not_uploaded: "Upload failed", "上传失败";
    attach_again: "Cannot be read. Attach it again", "无法读取，请重新添加";
    unreadable(name: &str): "{name} cannot be read: it is a folder, or the browser no longer has it. Remove it and attach the file again.",
        "无法读取 {name}：它是文件夹，或浏览器中已没有它的内容。请移除后重新添加。";
    upload_failed(name: &str, cause: &str): "{name} could not be uploaded. {cause}", "{name} 上传失败。{cause}";
    not_kept(name: &str): "The browser cannot store {name}, so after a reload you would have to attach it again.",
        "浏览器无法保存 {name}，刷新页面后需要重新添加。";
    too_many(name: &str, most: usize): "{name} was not attached: a message holds {most} attachments at most.",
        "未添加 {name}：一条消息最多带 {most} 个附件。";
    too_many_images(name: &str, most: usize): "{name} was not attached: a message holds {most} images at most.",
        "未添加 {name}：一条消息最多带 {most} 张图片。";
    too_large(name: &str, limit: &str): "{name} was not attached: it is larger than {limit}.", "未添加 {name}：大小超过 {limit}。";
    images_too_large(name: &str, limit: &str): "{name} was not attached: the images together are larger than {limit}.",
        "未添加 {name}：图片总大小超过 {limit}。";
}

pub fn refusal(refusal: Refusal, name: &str) -> String {
    match refusal {
        Refusal::TooMany => too_many(name, MOST_ATTACHMENTS),
        Refusal::TooManyImages => too_many_images(name, MOST_IMAGES),
        Refusal::FileTooLarge => too_large(name, &size(LARGEST_FILE)),
        Refusal::ImageTooLarge => too_large(name, &size(LARGEST_IMAGE)),
        Refusal::ImagesTooLarge => images_too_large(name, &size(LARGEST_IMAGE_TOTAL)),
    }
}

pub fn size(bytes: u64) -> String {
    let (unit, name) = match bytes {
        ..1024 => return format!("{bytes} B"),
        1024..0x10_0000 => (1 << 10, "KB"),
        _ => (1 << 20, "MB"),
    };
    match (bytes / unit, bytes % unit * 10 / unit) {
        (whole @ ..10, tenths @ 1..) => format!("{whole}.{tenths} {name}"),
        (whole, _) => format!("{whole} {name}"),
    }
}
