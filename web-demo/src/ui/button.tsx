import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "react-router";

interface Look {
  variant?: "primary" | "danger" | "quiet" | undefined;
  icon?: LucideIcon | undefined;
  isCompact?: boolean | undefined;
  /** Without children, it needs an `aria-label`. */
  children?: ReactNode;
}

function classOf({ variant, isCompact, children }: Look): string {
  const names = ["button", variant, isCompact && "compact", !children && "icon-only"];
  return names.filter(Boolean).join(" ");
}

export const Spinner = () => <LoaderCircle className="spinner" />;

export type ButtonProps = Look & ComponentProps<"button"> & { isBusy?: boolean | undefined };

/** While disabled or busy it ignores presses, but keeps the keyboard's focus. */
export function Button(props: ButtonProps) {
  const { variant, icon: Icon, isCompact, isBusy, disabled, onClick, children, ...rest } = props;
  const isInert = disabled || isBusy;
  return (
    <button
      type="button"
      title={children ? undefined : rest["aria-label"]}
      {...rest}
      className={classOf({ variant, isCompact, children })}
      aria-disabled={isInert || undefined}
      onClick={isInert ? (event) => event.preventDefault() : onClick}
    >
      {isBusy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink(props: Look & ComponentProps<typeof Link>) {
  const { variant, icon: Icon, isCompact, children, ...rest } = props;
  return (
    <Link {...rest} className={classOf({ variant, isCompact, children })}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
