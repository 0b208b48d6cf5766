export interface Parameter {
  name: string;
  /** `rest` takes any further positional arguments, and `keywords` any further named ones. */
  kind: 'positional' | 'positional-only' | 'keyword' | 'rest' | 'keywords';
  isOptional: boolean;
  /** As written. */
  fallback?: string;
}

export interface Callable {
  name: string;
  /** Without `self` or a receiver. */
  parameters: Parameter[];
  /** A test may pass the receiver as a first argument. */
  hasReceiver: boolean;
  /** The class that it constructs. */
  constructs?: string;
}

export type Signature =
  | { status: 'valid'; language: string; callables: Callable[] }
  | { status: 'invalid' | 'doubtful' | 'not-checked'; language?: string; reason: string };
