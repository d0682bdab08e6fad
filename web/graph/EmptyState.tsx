import type { ReactNode } from 'react';
import { EXAMPLES, openExample } from '../session/index.js';

export function EmptyState(): ReactNode {
  return (
    <div className="empty-state">
      <h2>
        Stuck on <code>Error: Cycle</code>?
      </h2>
      <p className="soft">
        Paste your Terraform, or drop a folder, a zip, a plan file or a <code>graph.dot</code>. You get the loop, the
        lines that cause it and the change that breaks it. Nothing leaves your browser.
      </p>
      <p className="soft">
        Does your error have <code>(destroy)</code> in it? Run <code>terraform plan -out=tfplan</code>, which from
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
