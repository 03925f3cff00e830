export default { heading: (view) => [`The opposite of ${view.card}`] };
