import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
// Azure's host agent has an address that looks public, and hosted CI runners can reach it.
const AZURE_PLATFORM = "168.63.129.16";

const within = (address: Address, range: [Address, number]) =>
  address.kind() === range[0].kind() && address.match(range);

/** Whether anyone on the internet would reach the same machine at this IP address. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  let address = ipaddr.process(text);
  if (within(address, NAT64)) address = ipaddr.fromByteArray(address.toByteArray().slice(-4));
  if (address.kind() === "ipv6" && !within(address, GLOBAL_UNICAST)) return false;
  return address.range() === "unicast" && address.toString() !== AZURE_PLATFORM;
}

/** A test of whether an IP address lies in one of the CIDR `ranges`. */
export function inRanges(ranges: string[]): (address: string) => boolean {
  const parsed = ranges.map((range) => ipaddr.parseCIDR(range));
  return (text) => {
    if (parsed.length === 0 || !ipaddr.isValid(text)) return false;
    const address = ipaddr.process(text);
    return parsed.some((range) => within(address, range));
  };
}
