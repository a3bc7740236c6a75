const MAX_REMEMBERED_WORDS = 50_000;

/** Works out the answer for each word once. Servers share most of their words. */
export function remembered<Answer>(workOut: (word: string) => Answer): (word: string) => Answer {
  const answers = new Map<string, Answer>();
  return (word) => {
    const known = answers.get(word);
    if (known !== undefined) return known;
    if (answers.size === MAX_REMEMBERED_WORDS) answers.clear();
    const answer = workOut(word);
    answers.set(word, answer);
    return answer;
  };
}
