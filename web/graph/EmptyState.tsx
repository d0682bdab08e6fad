import type { ReactNode } from 'react';
import { EXAMPLES, openExample } from '../session/index.js';

export function EmptyState(): ReactNode {
  return (
    <div className="empty-state">
      <h2>Paste what Terraform said</h2>
      <p className="soft">
        An <code>Error: Cycle</code> or any other error, a plan, or the log of an apply. Add your Terraform, as text, a
        folder or a zip, and you get the lines that cause it and the change that mends it. A plan file or a{' '}
        <code>graph.dot</code> works too. Nothing leaves your browser, and values are dropped from what was printed.
      </p>
      <p className="soft">
        Does your cycle have <code>(destroy)</code> in it? Run <code>terraform plan -out=tfplan</code>, which from
        Terraform 1.4 on saves the plan despite the error, and drop <code>tfplan</code> here.
      </p>
      <h3>Or start from an example</h3>
      <ul className="examples">
        {EXAMPLES.map((example) => (
          <li key={example.folder}>
            <button onClick={() => openExample(example)}>
              <strong>{example.title}</strong>
              <span className="soft small">{example.about}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
