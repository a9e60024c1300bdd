import type { Field } from '../../../ir/types/declarations.ts';
import { fault } from '../../../support/fault.ts';
import type { Declarations } from '../../declarations/declarations.ts';
import type { ClassElement, VariableElement } from '../../declarations/elements.ts';
import { ownerOf } from '../dispatch/targets.ts';

/** Gives a class its fields when the program first makes or opens one of its instances. */
export class Layouts {
  readonly #declarations: Declarations;
  readonly #fields = new Map<VariableElement, Field>();
  readonly #done = new Set<ClassElement>();

  constructor(declarations: Declarations) {
    this.#declarations = declarations;
  }

  fieldOf(element: VariableElement): Field {
    this.layOut(ownerOf(element));
    return this.#fields.get(element) ?? fault(`${element.irName} has no storage`);
  }

  /** In the order in which an allocation takes them. */
  allFieldsOf(cls: ClassElement): VariableElement[] {
    this.layOut(cls);
    const chain: ClassElement[] = [];
    for (let next: ClassElement | undefined = cls; next; next = next.superclass) chain.push(next);
    return chain.reverse().flatMap(({ fields }) => fields);
  }

  layOut(cls: ClassElement): void {
    for (let next: ClassElement | undefined = cls; next && !this.#done.has(next); next = next.superclass) {
      this.#done.add(next);
      for (const element of next.fields) {
        const { name, type, isLate, isFinal } = element;
        this.#fields.set(
          element,
          this.#declarations.addField(
            next.def,
            name,
            isLate ? this.#declarations.types.dynamic : this.#declarations.reified(type),
            isLate || !isFinal,
          ),
        );
      }
    }
  }
}
