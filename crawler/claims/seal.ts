import { armor, Decrypter, Encrypter, generateIdentity, identityToRecipient } from "age-encryption";
import { z } from "zod";
import type { FindingWithId } from "../../scoring/findings/index.ts";
import { InputError } from "../../scoring/input-error.ts";
import { secretOf } from "./redact.ts";

/** The environment variable that holds the operator's age secret key. */
export const KEY_VARIABLE = "MCP_TRUST_AGE_KEY";

const MIN_SECRET_LENGTH = 8;
const MAX_HEADERS_LENGTH = 16_384;
// These would send the request elsewhere, or change what it says.
const RESERVED =
  /^(host|content-.*|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|accept.*|user-agent|forwarded|x-forwarded-.*|proxy-.*|mcp-(session-id|protocol-version|method|name))$/;

const Headers = z
  .record(
    z
      .string()
      .regex(/^[a-z\d_.-]+$/, "a header's name must be letters, digits and hyphens")
      .refine((name) => !RESERVED.test(name), "that header belongs to the protocol, and cannot carry a credential"),
    z
      .string()
      .regex(/^[ -~]+$/, "a header's value must be one line of ASCII")
      .refine(
        (value) => secretOf(value).length >= MIN_SECRET_LENGTH,
        `a secret needs at least ${MIN_SECRET_LENGTH} characters, so that an echo of it can be recognised`,
      ),
  )
  .refine((headers) => JSON.stringify(headers).length <= MAX_HEADERS_LENGTH, "the credential is longer than 16 KB");

/** The URL is inside the seal, where whoever copies the ciphertext into another claim cannot change it. */
const Sealed = z.strictObject({ url: z.string(), headers: Headers });
type Sealed = z.infer<typeof Sealed>;

export type Unsealed =
  Pick<Sealed, "headers"> | { cause: FindingWithId<"note.credential-unusable">["details"]["cause"] };

export async function generateKeyPair(): Promise<{ identity: string; recipient: string }> {
  const identity = await generateIdentity();
  return { identity, recipient: await identityToRecipient(identity) };
}

export async function seal(credential: Sealed, recipient: string): Promise<string> {
  const [issue] = Sealed.safeParse(credential).error?.issues ?? [];
  if (issue) throw new InputError((issue.code === "invalid_key" && issue.issues[0]?.message) || issue.message);
  const encrypter = new Encrypter();
  try {
    encrypter.addRecipient(recipient);
  } catch {
    throw new InputError("the operator's public key is not a valid age recipient; copy all of it, from age1 on");
  }
  return armor.encode(await encrypter.encrypt(JSON.stringify(credential)));
}

/** The headers for `url`. `keys` is the text of an age key file, which can hold an old key beside a new one. */
export async function unseal(sealed: string, url: string, keys = process.env[KEY_VARIABLE]): Promise<Unsealed> {
  const decrypter = new Decrypter();
  const usable = (keys?.match(/AGE-SECRET-KEY-[\w-]+/g) ?? []).filter((identity) => {
    try {
      decrypter.addIdentity(identity);
      return true;
    } catch {
      // The library's message quotes the key.
      return false;
    }
  });
  if (usable.length === 0) return { cause: "no-key" };

  try {
    const credential = Sealed.parse(JSON.parse(await decrypter.decrypt(armor.decode(sealed), "text")));
    return credential.url === url ? { headers: credential.headers } : { cause: "other-url" };
  } catch {
    return { cause: "unreadable" };
  }
}
