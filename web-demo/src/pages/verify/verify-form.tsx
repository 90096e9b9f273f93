import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { LIST_KINDS } from "../../lib/vocabulary.js";
import { Button } from "../../ui/button.js";
import { Toggle } from "../../ui/toggle.js";
import { isFilled, LABELS, nonceConflict } from "./inputs.js";
import { FileSlotField, type FormState, TextSlotField } from "./slot-fields.js";

const EXACT = "Exactly what was signed. It may be empty.";
const LIST_HINTS = {
  privRl: "Leaked keys. ECC-DAA calls it the rogue list.",
  sigRl: "Revoked signatures, in the version that the signer used. EPID only.",
  verifierRl: "Revoked pseudonyms under the basename.",
  groupRl: "Revoked groups. EPID only.",
};

/** Once true, it stays so: a control must not vanish from under the user who clears it. */
function useEver(condition: boolean): boolean {
  const [hasHeld, setHeld] = useState(condition);
  if (condition && !hasHeld) setHeld(true);
  return hasHeld || condition;
}

/** It opens by itself whenever something is put into it. */
function Options({ form }: { form: FormState }) {
  const { inputs, notes, change } = form;
  const given = [
    ...(["basename", "ca", ...LIST_KINDS] as const)
      .filter((slot) => isFilled(inputs[slot]))
      .map((slot) => LABELS[slot]),
    ...(inputs.raw ? ["Raw message"] : []),
    ...(inputs.listsFirst ? ["Lists first"] : []),
  ];
  const [{ isOpen, count }, setState] = useState({ isOpen: false, count: 0 });
  if (count !== given.length)
    setState({ isOpen: isOpen || given.length > count, count: given.length });
  const scheme = notes.group?.scheme;
  const hasRaw = useEver(inputs.raw) || scheme !== "epid";
  const hasListsFirst = useEver(inputs.listsFirst) || scheme !== "daa";
  return (
    <details
      className="verify-options"
      open={isOpen}
      onToggle={({ currentTarget }) => setState({ isOpen: currentTarget.open, count })}
    >
      <summary className="field-label">
        Basename, CA and lists <span>{isOpen ? "" : `(${given.join(", ") || "optional"})`}</span>
      </summary>
      <div className="stack">
        <TextSlotField
          form={form}
          slot="basename"
          hint="Accept only this basename, and show the pseudonym."
        />
        <FileSlotField
          form={form}
          slot="ca"
          hint="Usually cacert.bin. Without it, nothing is authenticated."
        />
        {LIST_KINDS.map((kind) => (
          <FileSlotField key={kind} form={form} slot={kind} hint={LIST_HINTS[kind]} />
        ))}
        {hasRaw && (
          <Toggle
            label="Raw message"
            hint="ECC-DAA only. It was signed with no envelope, as by Xaptum's ecdaa."
            checked={inputs.raw}
            onChange={(raw) => change({ raw })}
          />
        )}
        {hasListsFirst && (
          <Toggle
            label="Lists first"
            hint="EPID only. Consult the lists before the signature. A forgery may then be called revoked."
            checked={inputs.listsFirst}
            onChange={(listsFirst) => change({ listsFirst })}
          />
        )}
      </div>
    </details>
  );
}

export function VerifyForm({ form, onSubmit }: { form: FormState; onSubmit(): void }) {
  const { inputs, notes, change } = form;
  const scheme = notes.group?.scheme;
  const conflict = nonceConflict(scheme, inputs.raw);
  const isNonceGiven = isFilled(inputs.nonce) || isFilled(inputs.otherNonce);
  const isNonceStray = useEver(isNonceGiven && scheme === "epid");
  const nonceField = (slot: "nonce" | "otherNonce", hint: string) =>
    (scheme === "daa" || isNonceGiven || isNonceStray || inputs[slot].form !== "hex") && (
      <TextSlotField {...{ form, slot, hint, conflict }} />
    );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <FileSlotField
        form={form}
        slot="group"
        hint="Usually pubkey.bin. It says whether the scheme is EPID or ECC-DAA."
      />
      <FileSlotField
        form={form}
        slot="signature"
        hint="Raw bytes, hex, base64 or a C array, like every key and list."
      />
      <TextSlotField form={form} slot="message" hint={EXACT} />
      {nonceField("nonce", "The one that the verifier sent to the signer, if any.")}
      <Toggle
        label="Compare with a second signature"
        hint="Tells whether one member made both, under one basename."
        checked={inputs.isLinking}
        onChange={(isLinking) => change({ isLinking })}
      />
      {inputs.isLinking && (
        <>
          <FileSlotField form={form} slot="otherSignature" />
          <TextSlotField form={form} slot="otherMessage" hint={EXACT} />
          {nonceField("otherNonce", "Only if it is not the same as the first.")}
        </>
      )}
      <Options form={form} />
      <div className="verify-submit">
        <Button type="submit" variant="primary" icon={ShieldCheck}>
          {inputs.isLinking ? "Verify and compare" : "Verify"}
        </Button>
      </div>
    </form>
  );
}
