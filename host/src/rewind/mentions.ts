const MENTION = /@\[((?:\\.|[^\\\]]){1,400})\]\(dsh-session:[\w-]+\)/g;

/**
 * People read and edit a mentioned conversation as `@label`. This turns each such label in `edited`
 * back into the mention that `original` held. Mentions that share a label keep their order.
 */
export function restoreMentions(edited: string, original: string): string {
  const byLabel = Map.groupBy(original.matchAll(MENTION), ([, label = ""]) => label.replace(/\\(.)/g, "$1"));
  if (byLabel.size === 0) return edited;

  const labels = [...byLabel.keys()]
    .sort((a, b) => b.length - a.length)
    .map((label) => label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const written = new RegExp(`(?<!\\w)@(${labels.join("|")})(?![\\w/])`, "g");
  return edited.replace(written, (text, label: string) => {
    const mentions = byLabel.get(label) ?? [];
    const mention = mentions.length > 1 ? mentions.shift() : mentions[0];
    return mention?.[0] ?? text;
  });
}
