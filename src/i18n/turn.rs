use super::common;
use crate::model::transcript::Ending;

phrases! {
    reply: "Reply", "回答";
    working: "Working", "正在处理";
    waiting: "Waiting for you", "等你处理";
    away: "Waiting for DSH to come back", "等待 DSH 恢复连接";
    worked: "Worked", "已处理";
    worked_for(duration: &str): "Worked for {duration}", "用时 {duration}";
    finished: "The reply is finished.", "回答已结束。";
    seconds(seconds: u64): "{seconds}s", "{seconds} 秒";
    minutes(minutes: u64, seconds: u64): "{minutes}m {seconds}s", "{minutes} 分 {seconds} 秒";
    hours(hours: u64, minutes: u64): "{hours}h {minutes}m", "{hours} 小时 {minutes} 分";

    retrying_in(duration: &str): "Retrying in {duration}", "{duration}后重试";
    retrying: "Retrying", "正在重试";
    retried: "Retried", "已重试";
    attempt(retry: u32, most: u32): "{retry} of {most}", "第 {retry} / {most} 次";

    failed: "The reply failed", "回答失败";
    too_long: "The reply was cut off at the model’s length limit.", "回答达到模型的长度上限，已被截断。";
    blocked: "DSH did not run this turn.", "DSH 没有执行这一轮。";
    forked: "The conversation was forked here, before the reply had finished.", "此分支创建时，这条回答尚未结束。";
    interrupted: "DSH stopped during this reply, and what it was writing is lost.", "DSH 在回答途中退出，正在生成的内容已丢失。";
    ended_early: "The reply ended early.", "回答提前结束。";
    key_refused: "The provider did not accept the API key", "服务商不接受当前的 API 密钥";
    key_missing: "No API key is set", "尚未设置 API 密钥";
    out_of_quota: "The account is out of credit", "账户额度已用完";
    rate_limited: "The provider is limiting requests", "请求过于频繁，已被服务商限流";
    unreachable: "The model could not be reached", "连不上模型";
    context_full: "The conversation no longer fits the model’s context", "对话已超出模型的上下文长度";
    set_key: "Set API key", "设置 API 密钥";

    compacted: "Earlier messages were summarised", "较早的消息已压缩为摘要";
    job_ended: "Background job ended", "后台任务已结束";
    subagent_ended: "Subagent finished", "子智能体已结束";
    agent_message: "Message from an agent", "来自智能体的消息";
    goal_round: "Continuing towards the goal", "继续推进目标";
    scheduled: "Scheduled task", "定时任务";
    notice: "Notice", "通知";
    unknown(kind: &str): "Margin cannot show this part ({kind}).", "Margin 无法显示这部分内容（{kind}）。";
}

pub fn duration(whole_seconds: u64) -> String {
    match whole_seconds {
        0..60 => seconds(whole_seconds),
        60..3600 => minutes(whole_seconds / 60, whole_seconds % 60),
        _ => hours(whole_seconds / 3600, whole_seconds / 60 % 60),
    }
}

pub fn ending(ending: Ending) -> Option<&'static str> {
    Some(match ending {
        Ending::Completed => return None,
        Ending::Stopped => common::stopped(),
        Ending::Failed => failed(),
        Ending::TooLong => too_long(),
        Ending::Blocked => blocked(),
        Ending::Forked => forked(),
        Ending::Interrupted => interrupted(),
        Ending::Other => ended_early(),
    })
}

pub fn cause(code: &str) -> &'static str {
    match code {
        "AUTH" => key_refused(),
        "MISSING_CREDENTIAL" => key_missing(),
        "QUOTA" => out_of_quota(),
        "RATE_LIMIT" => rate_limited(),
        "TRANSPORT" | "TIMEOUT" => unreachable(),
        "CONTEXT_WINDOW_EXCEEDED" => context_full(),
        _ => failed(),
    }
}

pub fn notice_title(source: &str) -> &'static str {
    match source {
        "tool-jobs" => job_ended(),
        "subagent-settled" => subagent_ended(),
        "agent-message" => agent_message(),
        "goal" => goal_round(),
        "schedule" => scheduled(),
        _ => notice(),
    }
}
