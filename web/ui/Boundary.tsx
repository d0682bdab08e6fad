import { Component, type ReactNode } from 'react';

/** Keeps a fault in one pane from blanking the page. React offers this only to classes. */
export class Boundary extends Component<{ readonly children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <p className="callout bad" role="alert">
        This pane failed ({error.message}). Your text is safe.{' '}
        <button className="link" onClick={() => this.setState({ error: undefined })}>
          Try again
        </button>
      </p>
    );
  }
}
