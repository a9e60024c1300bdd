import { autocompletion, type Completion, closeBrackets, completeFromList } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view';
import type { Extent } from '../../explorer/model.ts';
import { button, element, fill, part, showTabs } from '../../explorer/page/dom.ts';
import type { Field, Problem, ReplyOf, Work } from '../protocol.ts';
import { colours, languages } from './languages.ts';

export interface EditorListener {
  edited(): void;
  clickedProgram(offset: number): void;
}

const LANGUAGE_TABS = [
  ['dart', 'Dart'],
  ['rir', 'IR'],
] as const;
const FIELDS = ['program', 'pipeline', 'pass'] as const;
const PIPELINE_WORDS = ['O0', 'O1', 'O2', 'repeat'].map((label) => ({ label }));

const setMarks = StateEffect.define<DecorationSet>();
/** What the explorer points at in the program. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, { effects, changes, docChanged }) {
    // An edit ends the mark on a value's source. The function's lines stay set off until the next compilation.
    const kept = docChanged ? current.update({ filter: (from, to) => from === to }).map(changes) : current;
    return effects.findLast((effect) => effect.is(setMarks))?.value ?? kept;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The three editors: the program, the pass and the pipeline. */
export class Editors {
  readonly #listener: EditorListener;
  readonly #views: Readonly<Record<Field, EditorView>> = {
    program: new EditorView({ parent: part('#program') }),
    pipeline: new EditorView({ parent: part('#pipeline') }),
    pass: new EditorView({ parent: part('#pass') }),
  };
  readonly #programLanguage = new Compartment();
  #language: Work['language'] = 'dart';
  #shown: 'program' | 'pass' = 'program';
  #problems: readonly Problem[] = [];
  #passNames: readonly Completion[] = [];

  constructor(listener: EditorListener) {
    this.#listener = listener;
  }

  get work(): Work {
    const text = (field: Field): string => this.#views[field].state.doc.toString();
    return {
      language: this.#language,
      program: text('program'),
      pipeline: text('pipeline'),
      pass: text('pass'),
    };
  }

  /** Starts a new history too, so that undoing never brings back a text from elsewhere. */
  open(work: Work): void {
    this.#language = work.language;
    this.#problems = [];
    for (const field of FIELDS) {
      const doc = work[field].replace(/^\ufeff/, '');
      this.#views[field].setState(EditorState.create({ doc, extensions: this.#extensions(field) }));
      this.#views[field].scrollDOM.scrollTo(0, 0);
    }
    this.offerPasses([], []);
    this.#showTabs();
  }

  showProblems(problems: readonly Problem[]): void {
    this.#problems = problems;
    for (const field of FIELDS) {
      const view = this.#views[field];
      const { length } = view.state.doc;
      const diagnostics = problems.flatMap((problem) => {
        const extent = field === 'pipeline' ? { start: 0, end: length } : problem.extent;
        if (problem.field !== field || !extent) return [];
        const message = [problem.message, ...problem.details].join('\n');
        return { ...within(view, extent), severity: problem.severity, message };
      });
      view.dispatch(setDiagnostics(view.state, diagnostics));
    }
    this.#showTabs();
  }

  /** The pipeline's editor completes these names. An own pass that did not run can be added by a click. */
  offerPasses(passes: ReplyOf<'compiled'>['passes'], unused: readonly string[]): void {
    this.#passNames = passes.map(({ name, summary }) => ({ label: name, detail: summary }));
    const [name] = unused;
    const add = (): void => {
      const view = this.#views.pipeline;
      const from = view.state.doc.toString().replace(/[\s,]*$/, '').length;
      view.dispatch({
        changes: { from, to: view.state.doc.length, insert: `${from > 0 ? ', ' : ''}${name}` },
      });
    };
    const offer = name !== undefined && button('chip', add, '+ ', element('code', '', name));
    if (offer) offer.title = 'Your pass runs only if the pipeline names it. Add it at the end.';
    fill(part('#unused'), [offer]);
  }

  /** `main.dart:3:7`. */
  describePlace({ field, extent }: Problem): string {
    const name = { program: `main.${this.#language}`, pass: 'pass.ts', pipeline: 'pipeline' }[field];
    if (!extent) return name;
    const view = this.#views[field];
    const { from } = within(view, extent);
    const line = view.state.doc.lineAt(from);
    return `${name}:${line.number}:${from - line.from + 1}`;
  }

  goTo({ field, extent }: Problem): void {
    if (field !== 'pipeline') this.#show(field);
    const view = this.#views[field];
    if (extent) view.dispatch({ selection: { anchor: within(view, extent).from }, scrollIntoView: true });
    view.focus();
  }

  /** Sets off the lines of a function, and marks the source of a value. */
  mark(home: Extent | undefined, span: Extent | undefined, reveals: boolean): void {
    const view = this.#views.program;
    const { doc } = view.state;
    const [lines, marked] = [home, span].map((extent) => extent && within(view, extent));
    const ranges = [];
    for (let at = lines?.from ?? 0; lines && at <= lines.to; at = doc.lineAt(at).to + 1)
      ranges.push(Decoration.line({ class: 'in-function' }).range(doc.lineAt(at).from));
    if (marked && marked.from < marked.to)
      ranges.push(Decoration.mark({ class: 'marked' }).range(marked.from, marked.to));
    const target = reveals ? (marked ?? lines) : undefined;
    const scrolls = target ? [EditorView.scrollIntoView(target.from, { yMargin: 60 })] : [];
    view.dispatch({ effects: [setMarks.of(Decoration.set(ranges, true)), ...scrolls] });
  }

  #extensions(field: Field): Extension {
    const common = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': `The ${field}` }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.#listener.edited();
        else if (
          field === 'program' &&
          update.transactions.some((each) => each.isUserEvent('select.pointer'))
        ) {
          const { empty, head } = update.state.selection.main;
          // The listener marks the program, and an editor takes no change while it tells of one.
          if (empty) queueMicrotask(() => this.#listener.clickedProgram(head));
        }
      }),
    ];
    if (field === 'pipeline') {
      const names = () => completeFromList([...PIPELINE_WORDS, ...this.#passNames]);
      return [
        autocompletion({ icons: false, override: [(context) => names()(context)] }),
        EditorView.lineWrapping,
        common,
      ];
    }
    return [
      common,
      keymap.of([...searchKeymap, indentWithTab]),
      [lineNumbers(), colours, indentOnInput(), bracketMatching(), closeBrackets()],
      field === 'pass' ? languages.typescript : [this.#programLanguage.of(languages[this.#language]), marks],
    ];
  }

  #show(field: 'program' | 'pass'): void {
    this.#shown = field;
    this.#showTabs();
  }

  #showTabs(): void {
    const errorsIn = (field: Field): number | undefined =>
      this.#problems.filter((each) => each.field === field && each.severity === 'error').length || undefined;
    const files = [
      ['program', `main.${this.#language}`, errorsIn('program')],
      ['pass', 'pass.ts', errorsIn('pass')],
    ] as const;
    showTabs(part('#files'), files, this.#shown, (field) => this.#show(field));
    showTabs(part('#languages'), LANGUAGE_TABS, this.#language, (language) => {
      this.#language = language;
      this.#views.program.dispatch({ effects: this.#programLanguage.reconfigure(languages[language]) });
      this.#showTabs();
      this.#listener.edited();
    });
    part('#program').hidden = part('#languages').hidden = this.#shown !== 'program';
    part('#pass').hidden = this.#shown !== 'pass';
  }
}

function within({ state: { doc } }: EditorView, { start, end }: Extent): { from: number; to: number } {
  const from = Math.min(start, doc.length);
  return { from, to: Math.max(from, Math.min(end, doc.length)) };
}
