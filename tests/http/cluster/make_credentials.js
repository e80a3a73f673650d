// Usage: node make_credentials.js DIRECTORY
// Writes broker.conf, for a broker that takes its users from an operator's tokens; member.creds, of
// a user that it knows; and stranger.creds, of one that it does not. The keys are new each time.
import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";

const OPERATOR = 14 << 3;
const ACCOUNT = 0;
const USER = 20 << 3;
const SEED = 18 << 3;

// NATS writes a key in base 32, with a prefix for its role and a CRC-16 (XMODEM).
function encodeKey(bytes) {
    let crc = 0;
    for (const byte of bytes) {
        crc ^= byte << 8;
        for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
    }
    const bits = [...bytes, crc & 0xff, crc >> 8].map((byte) => byte.toString(2).padStart(8, "0"));
    const digit = (five) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(five.padEnd(5, "0"), 2)];
    return bits.join("").replace(/.{1,5}/g, digit);
}

function makeKey(role) {
    const { privateKey } = generateKeyPairSync("ed25519");
    const { x, d } = privateKey.export({ format: "jwk" });
    return {
        privateKey,
        name: encodeKey([role, ...Buffer.from(x, "base64url")]),
        seed: encodeKey([SEED | (role >> 5), (role & 31) << 3, ...Buffer.from(d, "base64url")]),
    };
}

function makeToken(issuer, subject, claims) {
    const body = { iss: issuer.name, sub: subject.name, nats: { ...claims, version: 2 } };
    const signed = [{ typ: "JWT", alg: "ed25519-nkey" }, body]
        .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
        .join(".");
    return `${signed}.${sign(null, Buffer.from(signed), issuer.privateKey).toString("base64url")}`;
}

const unlimited = { subs: -1, data: -1, payload: -1 };

function makeCredentials(account) {
    const user = makeKey(USER);
    const block = (title, text) => `-----BEGIN ${title}-----\n${text}\n------END ${title}------\n`;
    const token = makeToken(account, user, { type: "user", ...unlimited });
    return block("NATS USER JWT", token) + block("USER NKEY SEED", user.seed);
}

const [operator, system, account] = [OPERATOR, ACCOUNT, ACCOUNT].map(makeKey);
const limits = { ...unlimited, conn: -1, wildcards: true, mem_storage: -1, disk_storage: -1 };
const files = {
    "broker.conf": `jetstream {}
operator: ${makeToken(operator, operator, { type: "operator" })}
system_account: ${system.name}
resolver: MEMORY
resolver_preload {
  ${system.name}: ${makeToken(operator, system, { type: "account" })}
  ${account.name}: ${makeToken(operator, account, { type: "account", limits })}
}
`,
    "member.creds": makeCredentials(account),
    "stranger.creds": makeCredentials(makeKey(ACCOUNT)),
};
for (const [name, text] of Object.entries(files)) writeFileSync(`${process.argv[2]}/${name}`, text);
