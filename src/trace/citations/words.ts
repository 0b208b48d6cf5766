const LABELS = 'requirement|requisito|要件|需求|validates|covers|scenario|property [0-9]|user story [0-9]';
const IDS = 'mark[.]req|reqs?[.:#_ -]*[0-9]|(req|fr|sc)-|(fr|sc)_?[0-9]';
const SHORT_IDS = '(^|[^a-z])((us|ac)[ -]?[0-9]|r[0-9]+[.][0-9])';
const SCOPED_ID = '[^ "\'`(]#[^ "\'`{]';

/**
 * What a file must hold, in any case, to cite a requirement at all.
 * A file without it is not read, so a new form of citation works only once it is here.
 */
export const MAY_CITE: RegExp = new RegExp([LABELS, IDS, SHORT_IDS, SCOPED_ID].join('|'), 'im');
